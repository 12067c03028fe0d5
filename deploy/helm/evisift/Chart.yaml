apiVersion: v2
name: evisift
description: An active-learning back end for screening the records of a systematic review
type: application
version: 0.1.0
appVersion: "0.1.0"
kubeVersion: ">=1.27.0-0"

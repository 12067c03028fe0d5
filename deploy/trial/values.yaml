# The chart's defaults, with TLS, no downloads, and requests that fit on two cores.
image: {repository: localhost/evisift, tag: trial, pullPolicy: Never}
tls: {gatewaySecret: tls, internalSecret: tls}
gateway: &small
  resources:
    requests: {cpu: 100m, memory: 256Mi}
ranker: *small
learner: *small
embedder:
  <<: *small
  models: {existingClaim: models}
loadtest:
  <<: *small
  args: [--sessions=2, --records=500, --preset=words, --reviewers=4, --think-time=1, --duration=20]

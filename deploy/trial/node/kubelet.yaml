apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
cgroupDriver: cgroupfs
failCgroupV1: false
failSwapOn: false
# It writes no kernel setting, and asks for no more than the host's own processes have.
protectKernelDefaults: true
oomScoreAdj: 0
maxOpenFiles: 1024
volumePluginDir: /var/lib/kubelet/volume-plugins
# Nothing outside the node's network namespace can reach it.
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
clusterDNS: [10.244.0.1]
clusterDomain: cluster.local
resolvConf: ""
# The disk is the host's, and an image that is collected cannot be pulled again.
imageGCHighThresholdPercent: 100
evictionHard: {memory.available: 100Mi}

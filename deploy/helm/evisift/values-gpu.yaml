# BioBERT on NVIDIA GPUs, one for each embedder replica, in fp16. Sessions choose it with the preset `biobert-lr` or
# `biobert-rf`. The cluster needs NVIDIA's device plugin, and a driver for CUDA 13.
embedder:
  device: cuda
  # Where NVIDIA's container runtime is not the nodes' default, as on k3s:
  # runtimeClassName: nvidia
  encoders: [biobert, minilm]
  resources:
    requests: {cpu: "2", memory: 4Gi}
    limits: {cpu: "4", memory: 8Gi, nvidia.com/gpu: 1}
  tolerations:
    - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}

# For sessions of up to 2,000,000 records with MiniLM, which is the API's limit. docs/deployment.md says what each size is for.
# A list replaces another, so repeat these `env` entries in any of your own.
gateway:
  resources:
    requests: {cpu: "1", memory: 8Gi, ephemeral-storage: 32Gi}
    limits: {memory: 18Gi}

ranker:
  env: [{name: EVISIFT_RANKER_CACHE_MB, value: "1024"}]
  resources:
    requests: {cpu: "1", memory: 2Gi}
    limits: {memory: 3Gi}

learner:
  env: [{name: EVISIFT_LEARNER_MEMORY_MB, value: "18432"}]
  resources:
    requests: {cpu: "2", memory: 18Gi}
    limits: {memory: 24Gi}

# The embedder's default cache and volume are large enough, so an installed chart can be upgraded to these values.

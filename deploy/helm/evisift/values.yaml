# The images are built from deploy/Dockerfile. Push them to your own registry and name it here.
image:
  repository: evisift
  # Empty means the chart's appVersion. The other two images add `-gpu` and `-export` to it.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Secrets that already exist in the namespace. The chart never holds or makes one.
secrets:
  # postgresql://USER:PASSWORD@HOST/NAME
  databaseUrl: {name: evisift, key: database-url}
  # A random secret by which the services know each other.
  internalToken: {name: evisift, key: internal-token}
  # A random API key of 32 characters or more, for the tenant `default`.
  firstKey: {name: evisift, key: first-key}

tls:
  # A kubernetes.io/tls Secret for the gateway's own two ports. Empty leaves TLS to the ingress.
  gatewaySecret: ""
  # A Secret with tls.crt, tls.key and ca.crt for calls between the services.
  # docs/deployment.md lists the names that the certificate needs.
  internalSecret: ""

# What the services listen on. An IPv6 cluster needs "::".
listenHost: 0.0.0.0
# An existing service account. Only the migration Job gets its token.
serviceAccountName: ""
# OpenShift assigns its own ids: set each of the three to null there.
podSecurityContext:
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
# The most that each pod's /tmp may hold; it reserves nothing. A gateway spools archives there.
scratchSize: 32Gi

shutdown:
  # After SIGTERM a pod reports not ready and serves this long, while the cluster stops sending it calls.
  drainSeconds: 5
  # Then the calls in flight have this long to end.
  graceSeconds: 20

logLevel: INFO
# An OTLP/gRPC collector for traces, as http://host:4317.
otlpEndpoint: ""

# Each service also takes `env` (container variables, such as the settings of docs/settings.md), `volumes`,
# `volumeMounts`, `podAnnotations`, `nodeSelector`, `tolerations`, `affinity` and `runtimeClassName`.
gateway:
  replicas: 2
  autoscaling: {enabled: false, maxReplicas: 4, cpuUtilization: 70}
  # The limit is for importing a file, which takes up to nine times its unpacked size.
  resources:
    requests: {cpu: 500m, memory: 512Mi}
    limits: {memory: 12Gi}
  service:
    type: ClusterIP
    annotations: {}

ranker:
  replicas: 2
  autoscaling: {enabled: false, maxReplicas: 4, cpuUtilization: 70}
  resources:
    requests: {cpu: 250m, memory: 512Mi}
    limits: {memory: 1536Mi}

learner:
  replicas: 2
  autoscaling: {enabled: false, maxReplicas: 4, cpuUtilization: 70}
  # Half of the memory limit goes to sessions' features. That holds 500,000 records; see values-large.yaml for more.
  resources:
    requests: {cpu: "1", memory: 2Gi}
    limits: {memory: 9Gi}

embedder:
  replicas: 2
  autoscaling: {enabled: false, maxReplicas: 4, cpuUtilization: 70}
  # It starts one worker for each core of its CPU limit.
  resources:
    requests: {cpu: "1", memory: 1Gi}
    limits: {cpu: "2", memory: 2Gi}
  # `cuda` takes the GPU image and refuses to start without a GPU. See values-gpu.yaml.
  device: cpu
  # Built-in names, or NAME=SOURCE with a hub name or a mounted folder.
  # The preset `multilingual` needs the encoder of that name.
  encoders: [minilm]
  # Each replica's own volume, for its vectors and exported encoders. Kubernetes cannot change these two later.
  # With less than 10Gi, also lower EVISIFT_VECTOR_CACHE_MB.
  cache:
    size: 10Gi
    storageClassName: ""
  models:
    # A claim that `evisift export` has filled, for a cluster with no internet. It is mounted read-only.
    existingClaim: ""
    # Without one, an init container exports the encoders, once for each replica.
    exportResources:
      requests: {cpu: "1", memory: 1Gi}
      limits: {memory: 6Gi}

disruptionBudget:
  enabled: true
  maxUnavailable: 1

networkPolicy:
  enabled: true
  # Who may call the gateway, as NetworkPolicy peers. Empty means anyone; every call still needs a key.
  gatewayFrom: []
  # Who may scrape metrics.
  metricsFrom:
    - namespaceSelector: {}
  databasePort: 5432
  # Where PostgreSQL is, as NetworkPolicy peers. Empty means anywhere.
  databaseTo: []
  # More egress rules for every pod, such as for a proxy.
  extraEgress: []

# Two Ingresses, since a controller speaks one protocol to each. The annotations for ingress-nginx are built in.
ingress:
  className: ""
  grpc: {enabled: false, host: "", tlsSecret: "", annotations: {}}
  # JSON over HTTP, and the console.
  http: {enabled: false, host: "", tlsSecret: "", annotations: {}}

# A Job that runs before each install and upgrade. If the image or the schema changes, it first stops the running release.
# Without it, stop the old release yourself; see docs/operations.md.
migration:
  enabled: true
  resources:
    requests: {cpu: 100m, memory: 256Mi}
    limits: {memory: 1Gi}

# A Job for each revision that runs `evisift loadtest` against the gateway.
loadtest:
  enabled: false
  # Its flags, such as ["--sessions=10", "--reviewers=50", "--duration=60"].
  args: []
  resources:
    requests: {cpu: "1", memory: 512Mi}
    limits: {memory: 2Gi}

monitoring:
  # A PodMonitor and a PrometheusRule. They need the Prometheus Operator.
  prometheusOperator: false
  # A ConfigMap for Grafana's dashboard sidecar.
  grafanaDashboard: false
  # The labels by which your Prometheus selects those objects.
  labels: {}

{{- /* StatefulSets for their stable pod names, over which callers hash a session. */}}
{{- range $component := list "ranker" "learner" "embedder" }}
{{- $this := list $ $component }}
{{- $values := get $.Values $component }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "evisift.metadata" $this | nindent 2 }}
spec:
  {{- if not $values.autoscaling.enabled }}
  replicas: {{ $values.replicas }}
  {{- end }}
  serviceName: {{ include "evisift.name" $this }}
  podManagementPolicy: Parallel
  selector:
    matchLabels: {{- include "evisift.selector" $this | nindent 6 }}
  template: {{- include "evisift.servicePod" $this | nindent 4 }}
  {{- with $values.cache }}
  volumeClaimTemplates:
    - metadata: {name: cache}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .storageClassName }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: {storage: {{ .size }}}
  {{- end }}
---
apiVersion: v1
kind: Service
metadata: {{- include "evisift.metadata" $this | nindent 2 }}
spec:
  clusterIP: None
  {{- /* Callers judge a replica's health themselves, and a name that is missing would be cached as missing. */}}
  publishNotReadyAddresses: true
  selector: {{- include "evisift.selector" $this | nindent 4 }}
  ports:
    - {name: grpc, port: {{ include "evisift.port" $this }}, targetPort: grpc}
{{- end }}

{{- range $component := list "gateway" "ranker" "learner" "embedder" }}
{{- $values := get $.Values $component }}
{{- if $values.autoscaling.enabled }}
{{- if lt (int $values.autoscaling.maxReplicas) (int $values.replicas) }}
{{- fail (printf "%s.autoscaling.maxReplicas must be at least %s.replicas" $component $component) }}
{{- end }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "evisift.metadata" (list $ $component) | nindent 2 }}
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: {{ ternary "Deployment" "StatefulSet" (eq $component "gateway") }}
    name: {{ include "evisift.name" (list $ $component) }}
  minReplicas: {{ $values.replicas }}
  maxReplicas: {{ $values.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $values.autoscaling.cpuUtilization }}}
  {{- /* A replica that comes or goes costs its sessions their caches, so one upload should move none. */}}
  behavior:
    scaleUp: {stabilizationWindowSeconds: 60}
    scaleDown:
      stabilizationWindowSeconds: 900
      policies: [{type: Pods, value: 1, periodSeconds: 300}]
{{- end }}
{{- end }}

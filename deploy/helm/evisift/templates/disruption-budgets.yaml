{{- if .Values.disruptionBudget.enabled }}
{{- range $component := list "gateway" "ranker" "learner" "embedder" }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "evisift.metadata" (list $ $component) | nindent 2 }}
spec:
  maxUnavailable: {{ $.Values.disruptionBudget.maxUnavailable }}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "evisift.selector" (list $ $component) | nindent 6 }}
{{- end }}
{{- end }}

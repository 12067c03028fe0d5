{{- $this := list $ "monitoring" }}
{{- $labels := merge (include "evisift.labels" $this | fromYaml) .Values.monitoring.labels }}
{{- $metadata := set (include "evisift.metadata" $this | fromYaml) "labels" $labels }}
{{- if .Values.monitoring.prometheusOperator }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {{- toYaml $metadata | nindent 2 }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: evisift
      app.kubernetes.io/instance: {{ quote .Release.Name }}
  {{- /* So that every series has job="evisift", which the alerts and the dashboard look for. */}}
  jobLabel: app.kubernetes.io/name
  podMetricsEndpoints:
    - port: metrics
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {{- toYaml $metadata | nindent 2 }}
spec: {{- .Files.Get "files/alerts.yaml" | nindent 2 }}
{{- end }}
{{- if .Values.monitoring.grafanaDashboard }}
{{- $_ := set $labels "grafana_dashboard" "1" }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- toYaml $metadata | nindent 2 }}
data:
  evisift.json: {{ .Files.Get "files/dashboard.json" | toJson }}
{{- end }}

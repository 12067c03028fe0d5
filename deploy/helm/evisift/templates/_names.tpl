{{/* Short enough that a pod's revision label, which adds to it, stays within 63 characters. */}}
{{- define "evisift.fullname" -}}
{{- $name := ternary .Release.Name (printf "%s-evisift" .Release.Name) (contains "evisift" .Release.Name) -}}
{{- if gt (len $name) 42 -}}
{{- $name = printf "%s-%s" (trunc 33 $name) (sha256sum $name | trunc 8) -}}
{{- end -}}
{{- $name -}}
{{- end }}

{{/* The templates below take (list $ COMPONENT). */}}
{{- define "evisift.name" -}}
{{ include "evisift.fullname" (first .) }}-{{ last . }}
{{- end }}

{{- define "evisift.selector" -}}
app.kubernetes.io/name: evisift
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "evisift.labels" -}}
{{ include "evisift.selector" . }}
app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end }}

{{- define "evisift.metadata" -}}
name: {{ include "evisift.name" . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels: {{- include "evisift.labels" . | nindent 2 }}
{{- end }}

{{- define "evisift.port" -}}
{{ get (dict "gateway" 50051 "ranker" 50052 "learner" 50053 "embedder" 50054) (last .) }}
{{- end }}

{{/* The services that a component calls, separated by spaces. Addresses and network policies both follow it. */}}
{{- define "evisift.callees" -}}
{{ get (dict "gateway" "ranker learner" "ranker" "learner" "learner" "embedder" "loadtest" "gateway") (last .) }}
{{- end }}

{{- define "evisift.mostReplicas" -}}
{{- $values := get (first .).Values (last .) -}}
{{ ternary $values.autoscaling.maxReplicas $values.replicas $values.autoscaling.enabled | int }}
{{- end }}

{{/* Every pod that the autoscaler may ever make. Callers pass over those that are absent, and notice when one comes. */}}
{{- define "evisift.addresses" -}}
{{- $name := include "evisift.name" . -}}
{{- $addresses := list -}}
{{- range $ordinal := until (include "evisift.mostReplicas" . | int) -}}
{{- $host := printf "%s-%d.%s.%s.svc" $name $ordinal $name (first $).Release.Namespace -}}
{{- $addresses = append $addresses (printf "%s:%s" $host (include "evisift.port" $)) -}}
{{- end -}}
{{ join "," $addresses }}
{{- end }}

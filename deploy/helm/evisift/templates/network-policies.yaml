{{- $policy := .Values.networkPolicy }}
{{- $services := list "gateway" "ranker" "learner" "embedder" }}
{{- if $policy.enabled }}
{{- range $component := concat $services (list "migration" "loadtest" "doctor") }}
{{- $this := list $ $component }}
{{- $isService := has $component $services }}
{{- if or $isService (eq $component "doctor") (get $.Values $component).enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "evisift.metadata" $this | nindent 2 }}
  {{- if eq $component "migration" }}
  {{- /* It must be there before the job, in a namespace that denies by default. */}}
  {{- include "evisift.beforeMigration" $ | nindent 2 }}
  {{- end }}
spec:
  podSelector:
    matchLabels: {{- include "evisift.selector" $this | nindent 6 }}
  policyTypes: [Ingress, Egress]
  {{- if $isService }}
  ingress:
    - ports: [{port: 9090}]
      from: {{ toJson $policy.metricsFrom }}
    {{- if eq $component "gateway" }}
    - ports: [{port: {{ include "evisift.port" $this }}}, {port: 8080}]
      from: {{ toJson $policy.gatewayFrom }}
    {{- end }}
    {{- range $caller := append $services "loadtest" }}
    {{- if has $component (include "evisift.callees" (list $ $caller) | splitList " ") }}
    - ports: [{port: {{ include "evisift.port" $this }}}]
      from:
        - podSelector:
            matchLabels: {{- include "evisift.selector" (list $ $caller) | nindent 14 }}
    {{- end }}
    {{- end }}
  {{- end }}
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    {{- /* A policy sees the port of the pod behind a Service, which for OpenShift's DNS is another. */}}
    - ports: [{port: 5353, protocol: UDP}, {port: 5353, protocol: TCP}]
      to:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: openshift-dns}
    {{- range $callee := include "evisift.callees" $this | splitList " " | compact }}
    - ports: [{port: {{ include "evisift.port" (list $ $callee) }}}]
      to:
        - podSelector:
            matchLabels: {{- include "evisift.selector" (list $ $callee) | nindent 14 }}
    {{- end }}
    {{- if not (has $component (list "embedder" "loadtest")) }}
    - ports: [{port: {{ $policy.databasePort }}}]
      to: {{ toJson $policy.databaseTo }}
    {{- end }}
    {{- if and (has $component (list "embedder" "doctor")) (not $.Values.embedder.models.existingClaim) }}
    {{- /* The export downloads its models. */}}
    - ports: [{port: 443}]
    {{- end }}
    {{- if eq $component "migration" }}
    {{- /* The Kubernetes API, through which the job stops the old release. */}}
    - ports: [{port: 443}, {port: 6443}]
    {{- end }}
    {{- if and $isService $.Values.otlpEndpoint }}
    - ports: [{port: {{ splitList ":" $.Values.otlpEndpoint | last }}}]
    {{- end }}
    {{- with $policy.extraEgress }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
{{- end }}
{{- end }}
{{- end }}

{{/* Takes (list VARIABLE {name, key}). */}}
{{- define "evisift.secretEnv" -}}
- name: {{ first . }}
  valueFrom:
    secretKeyRef: {name: {{ quote (last .).name }}, key: {{ quote (last .).key }}}
{{- end }}

{{/* What the embedder and its export must agree on. Takes $. */}}
{{- define "evisift.encoderEnv" -}}
- {name: EVISIFT_DEVICE, value: {{ .Values.embedder.device }}}
- {name: EVISIFT_MODEL_DIR, value: {{ ternary "/data/encoders" "/models" (empty .Values.embedder.models.existingClaim) }}}
{{- end }}

{{/* Takes (list $ COMPONENT). */}}
{{- define "evisift.serviceEnv" -}}
{{- $ := first . }}
{{- $component := last . -}}
- {name: HOME, value: /tmp}
- {name: EVISIFT_HOST, value: {{ quote $.Values.listenHost }}}
- {name: EVISIFT_PORT, value: {{ include "evisift.port" . | quote }}}
- {name: EVISIFT_METRICS_PORT, value: "9090"}
- {name: EVISIFT_DRAIN_SECONDS, value: {{ quote $.Values.shutdown.drainSeconds }}}
- {name: EVISIFT_GRACE_SECONDS, value: {{ quote $.Values.shutdown.graceSeconds }}}
- {name: EVISIFT_LOG_LEVEL, value: {{ $.Values.logLevel }}}
{{- with $.Values.otlpEndpoint }}
- {name: EVISIFT_OTLP_ENDPOINT, value: {{ quote . }}}
{{- end }}
{{ include "evisift.secretEnv" (list "EVISIFT_INTERNAL_TOKEN" $.Values.secrets.internalToken) }}
{{- if $.Values.tls.internalSecret }}
- {name: EVISIFT_INTERNAL_TLS_CERT, value: /etc/evisift/internal-tls/tls.crt}
- {name: EVISIFT_INTERNAL_TLS_KEY, value: /etc/evisift/internal-tls/tls.key}
- {name: EVISIFT_INTERNAL_TLS_CA, value: /etc/evisift/internal-tls/ca.crt}
{{- end }}
{{- range $callee := include "evisift.callees" . | splitList " " | compact }}
- name: EVISIFT_{{ upper $callee }}_ADDRESSES
  value: {{ include "evisift.addresses" (list $ $callee) | quote }}
{{- end }}
{{- if eq $component "embedder" }}
- {name: EVISIFT_DATA_DIR, value: /data}
- {name: EVISIFT_ENCODERS, value: {{ join "," $.Values.embedder.encoders | quote }}}
{{ include "evisift.encoderEnv" $ }}
{{- else }}
{{ include "evisift.secretEnv" (list "EVISIFT_DATABASE_URL" $.Values.secrets.databaseUrl) }}
{{- end }}
{{- if eq $component "gateway" }}
- {name: EVISIFT_HTTP_PORT, value: "8080"}
{{ include "evisift.secretEnv" (list "EVISIFT_FIRST_KEY" $.Values.secrets.firstKey) }}
{{- if $.Values.tls.gatewaySecret }}
- {name: EVISIFT_TLS_CERT, value: /etc/evisift/tls/tls.crt}
- {name: EVISIFT_TLS_KEY, value: /etc/evisift/tls/tls.key}
{{- end }}
{{- end }}
{{- with (get $.Values $component).env }}
{{ toYaml . }}
{{- end }}
{{- end }}

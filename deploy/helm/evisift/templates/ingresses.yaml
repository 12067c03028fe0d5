{{- range $protocol := list "grpc" "http" }}
{{- $ingress := get $.Values.ingress $protocol }}
{{- if $ingress.enabled }}
{{- $nginx := dict
  "nginx.ingress.kubernetes.io/backend-protocol" (print (upper $protocol) (ternary "" "S" (empty $.Values.tls.gatewaySecret)))
  "nginx.ingress.kubernetes.io/proxy-read-timeout" "600"
  "nginx.ingress.kubernetes.io/proxy-send-timeout" "600"
  "nginx.ingress.kubernetes.io/proxy-body-size" "0"
}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "evisift.metadata" (list $ $protocol) | nindent 2 }}
  annotations: {{- mergeOverwrite $nginx $ingress.annotations | toYaml | nindent 4 }}
spec:
  {{- with $.Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with $ingress.tlsSecret }}
  tls:
    - {hosts: [{{ quote $ingress.host }}], secretName: {{ quote . }}}
  {{- end }}
  rules:
    - host: {{ required (printf "ingress.%s.host is needed" $protocol) $ingress.host | quote }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ include "evisift.name" (list $ "gateway") }}
                port: {name: {{ $protocol }}}
{{- end }}
{{- end }}

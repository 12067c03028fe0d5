{{- $this := list $ "gateway" }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "evisift.metadata" $this | nindent 2 }}
spec:
  {{- if not .Values.gateway.autoscaling.enabled }}
  replicas: {{ .Values.gateway.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {{- include "evisift.selector" $this | nindent 6 }}
  template: {{- include "evisift.servicePod" $this | nindent 4 }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "evisift.metadata" $this | nindent 2 }}
  {{- with .Values.gateway.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.gateway.service.type }}
  selector: {{- include "evisift.selector" $this | nindent 4 }}
  ports:
    {{- $plain := empty .Values.tls.gatewaySecret }}
    - name: grpc
      port: {{ include "evisift.port" $this }}
      targetPort: grpc
      appProtocol: {{ ternary "kubernetes.io/h2c" "https" $plain }}
    - name: http
      port: 8080
      targetPort: http
      appProtocol: {{ ternary "http" "https" $plain }}

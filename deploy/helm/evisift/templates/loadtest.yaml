{{- if .Values.loadtest.enabled }}
{{- $this := list $ "loadtest" }}
{{- $gateway := list $ "gateway" }}
{{- $tls := .Values.tls.gatewaySecret }}
apiVersion: batch/v1
kind: Job
metadata:
  {{- /* A Job cannot be changed, so each revision has its own. */}}
  name: {{ include "evisift.name" $this }}-{{ .Release.Revision }}
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "evisift.labels" $this | nindent 4 }}
spec:
  backoffLimit: 0
  template:
    metadata:
      labels: {{- include "evisift.labels" $this | nindent 8 }}
    spec:
      {{- include "evisift.podBasics" $ | nindent 6 }}
      restartPolicy: Never
      containers:
        - name: loadtest
          {{- include "evisift.containerBasics" (list $ "") | nindent 10 }}
          command:
            - evisift
            - loadtest
            - --json
            - --address={{ include "evisift.name" $gateway }}.{{ .Release.Namespace }}.svc:{{ include "evisift.port" $gateway }}
            {{- if $tls }}
            - --tls-ca=/etc/evisift/tls/ca.crt
            {{- end }}
          args: {{ toJson .Values.loadtest.args }}
          env:
            - {name: HOME, value: /tmp}
            {{- include "evisift.secretEnv" (list "EVISIFT_API_KEY" .Values.secrets.firstKey) | nindent 12 }}
          resources: {{- toYaml .Values.loadtest.resources | nindent 12 }}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            {{- if $tls }}
            - {name: tls, mountPath: /etc/evisift/tls, readOnly: true}
            {{- end }}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: {{ .Values.scratchSize }}}
        {{- if $tls }}
        - name: tls
          secret:
            secretName: {{ quote $tls }}
            items: [{key: ca.crt, path: ca.crt}]
        {{- end }}
{{- end }}

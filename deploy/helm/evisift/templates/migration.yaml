{{- if .Values.migration.enabled }}
{{- $this := list $ "migration" }}
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "evisift.metadata" $this | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 4
  template:
    metadata:
      labels: {{- include "evisift.labels" $this | nindent 8 }}
    spec:
      {{- include "evisift.podBasics" $ | nindent 6 }}
      restartPolicy: Never
      {{- /* Whatever the gateway needs to reach the store, such as its certificate authority, the job needs too. */}}
      {{- with pick .Values.gateway "nodeSelector" "tolerations" "runtimeClassName" }}
      {{- toYaml . | nindent 6 }}
      {{- end }}
      containers:
        - name: migration
          {{- include "evisift.containerBasics" (list $ "") | nindent 10 }}
          command: [evisift, migrate]
          env:
            - {name: HOME, value: /tmp}
            {{- include "evisift.secretEnv" (list "EVISIFT_DATABASE_URL" .Values.secrets.databaseUrl) | nindent 12 }}
            {{- with .Values.gateway.env }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          resources: {{- toYaml .Values.migration.resources | nindent 12 }}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            {{- with .Values.gateway.volumeMounts }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: {{ .Values.scratchSize }}}
        {{- with .Values.gateway.volumes }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
{{- end }}

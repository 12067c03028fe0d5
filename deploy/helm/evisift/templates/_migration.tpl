{{/* For an object that the migration job needs. Helm creates it before the job, and deletes it afterwards. */}}
{{- define "evisift.beforeMigration" -}}
annotations:
  helm.sh/hook: pre-install,pre-upgrade
  helm.sh/hook-weight: "-1"
  helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
{{- end }}

{{/* Takes $. The job needs whatever the gateway needs to reach the store, such as its certificate authority. */}}
{{- define "evisift.migrationContainer" -}}
{{ include "evisift.containerBasics" (list . "") }}
env:
  - {name: HOME, value: /tmp}
  {{- include "evisift.secretEnv" (list "EVISIFT_DATABASE_URL" .Values.secrets.databaseUrl) | nindent 2 }}
  {{- with .Values.gateway.env }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
resources: {{- toYaml .Values.migration.resources | nindent 2 }}
volumeMounts:
  - {name: tmp, mountPath: /tmp}
  {{- with .Values.gateway.volumeMounts }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

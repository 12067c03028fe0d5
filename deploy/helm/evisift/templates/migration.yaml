{{- if .Values.migration.enabled }}
{{- $this := list $ "migration" }}
{{- $account := .Values.serviceAccountName | default (include "evisift.name" $this) }}
{{- $gateway := include "evisift.name" (list $ "gateway") }}
{{- $others := list }}
{{- range list "ranker" "learner" "embedder" }}
{{- $others = append $others (include "evisift.name" (list $ .)) }}
{{- end }}
{{- /* These rights exist only while the job runs, and only its first container has a token. */}}
{{- if not .Values.serviceAccountName }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "evisift.metadata" $this | nindent 2 }}
  {{- include "evisift.beforeMigration" $ | nindent 2 }}
---
{{- end }}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "evisift.metadata" $this | nindent 2 }}
  {{- include "evisift.beforeMigration" $ | nindent 2 }}
rules:
  - {apiGroups: [apps], resources: [deployments], resourceNames: [{{ $gateway }}], verbs: [get, delete]}
  - {apiGroups: [apps], resources: [statefulsets], resourceNames: {{ toJson $others }}, verbs: [get, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "evisift.metadata" $this | nindent 2 }}
  {{- include "evisift.beforeMigration" $ | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ include "evisift.name" $this }}}
subjects:
  - {kind: ServiceAccount, name: {{ quote $account }}}
---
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
      {{- if not .Values.serviceAccountName }}
      serviceAccountName: {{ $account }}
      {{- end }}
      restartPolicy: Never
      {{- with pick .Values.gateway "nodeSelector" "tolerations" "runtimeClassName" }}
      {{- toYaml . | nindent 6 }}
      {{- end }}
      {{- $container := include "evisift.migrationContainer" $ | fromYaml }}
      initContainers:
        - name: stop-old-release
          command:
            - python
            - -c
            - {{ .Files.Get "files/stop_old_release.py" | quote }}
          {{- $apps := printf "/apis/apps/v1/namespaces/%s" .Release.Namespace }}
          args:
            - {{ quote $container.image }}
            - {{ $apps }}/deployments/{{ $gateway }}
            {{- range $others }}
            - {{ $apps }}/statefulsets/{{ . }}
            {{- end }}
          env:
            - {name: SERVICE_ACCOUNT_DIR, value: /etc/evisift/account}
            {{- toYaml $container.env | nindent 12 }}
          volumeMounts:
            - {name: migration-account, mountPath: /etc/evisift/account, readOnly: true}
            {{- toYaml $container.volumeMounts | nindent 12 }}
          {{- omit $container "env" "volumeMounts" | toYaml | nindent 10 }}
      containers:
        - name: migration
          command: [evisift, migrate]
          {{- toYaml $container | nindent 10 }}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: {{ .Values.scratchSize }}}
        - name: migration-account
          projected:
            sources:
              - serviceAccountToken: {path: token}
              - configMap: {name: kube-root-ca.crt}
        {{- with .Values.gateway.volumes }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
{{- end }}

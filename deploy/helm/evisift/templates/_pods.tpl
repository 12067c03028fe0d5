{{/* What every pod has. Takes $. */}}
{{- define "evisift.podBasics" -}}
automountServiceAccountToken: false
{{- /* A Service named evisift would otherwise set EVISIFT_PORT to a URL. */}}
enableServiceLinks: false
{{- with .Values.serviceAccountName }}
serviceAccountName: {{ quote . }}
{{- end }}
{{- with .Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
securityContext:
  runAsNonRoot: true
  seccompProfile: {type: RuntimeDefault}
  fsGroupChangePolicy: OnRootMismatch
  {{- with .Values.podSecurityContext }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{/* What every container has. Takes (list $ IMAGE_TAG_SUFFIX). */}}
{{- define "evisift.containerBasics" -}}
{{- $image := (first .).Values.image -}}
image: "{{ $image.repository }}:{{ $image.tag | default (first .).Chart.AppVersion }}{{ last . }}"
imagePullPolicy: {{ $image.pullPolicy }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* Takes (list $ COMPONENT). */}}
{{- define "evisift.servicePod" -}}
{{- $ := first . }}
{{- $component := last . }}
{{- $values := get $.Values $component }}
{{- $isEmbedder := eq $component "embedder" -}}
metadata:
  labels: {{- include "evisift.labels" . | nindent 4 }}
  {{- with $values.podAnnotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- include "evisift.podBasics" $ | nindent 2 }}
  terminationGracePeriodSeconds: {{ add $.Values.shutdown.drainSeconds $.Values.shutdown.graceSeconds 10 }}
  topologySpreadConstraints:
    - topologyKey: kubernetes.io/hostname
      maxSkew: 1
      whenUnsatisfiable: ScheduleAnyway
      labelSelector:
        matchLabels: {{- include "evisift.selector" . | nindent 10 }}
  {{- with pick $values "nodeSelector" "tolerations" "affinity" "runtimeClassName" }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
  {{- if and $isEmbedder (not $.Values.embedder.models.existingClaim) }}
  initContainers:
    - {{- include "evisift.exportContainer" $ | nindent 6 }}
  {{- end }}
  containers:
    - name: {{ $component }}
      {{- $suffix := ternary "-gpu" "" (and $isEmbedder (eq $.Values.embedder.device "cuda")) }}
      {{- include "evisift.containerBasics" (list $ $suffix) | nindent 6 }}
      command: [evisift, service, {{ $component }}]
      env: {{- include "evisift.serviceEnv" . | nindent 8 }}
      ports:
        - {name: grpc, containerPort: {{ include "evisift.port" . }}}
        {{- if eq $component "gateway" }}
        - {name: http, containerPort: 8080}
        {{- end }}
        - {name: metrics, containerPort: 9090}
      {{- /* Not gRPC probes, which cannot speak TLS. None asks the store: a restart would not bring it back. */}}
      startupProbe:
        httpGet: {path: /healthz, port: metrics}
        periodSeconds: 2
        timeoutSeconds: 2
        failureThreshold: 150
      livenessProbe:
        httpGet: {path: /healthz, port: metrics}
        periodSeconds: 10
        timeoutSeconds: 5
      readinessProbe:
        httpGet: {path: /readyz, port: metrics}
        periodSeconds: 3
        timeoutSeconds: 3
        {{- if ne $component "gateway" }}
        {{- /*
          A new pod has a new address, so a rollout or a drain must wait until DNS caches, of 30 seconds by default, have
          learnt it. Callers do not go by readiness. minReadySeconds would not do: a drain ignores it, and before
          Kubernetes 1.35 so does the rollout of Parallel pods.
        */}}
        successThreshold: 15
        {{- end }}
      resources: {{- toYaml $values.resources | nindent 8 }}
      volumeMounts: {{- include "evisift.volumeMounts" . | nindent 8 }}
  volumes: {{- include "evisift.volumes" . | nindent 4 }}
{{- end }}

{{/* Takes $. It needs no GPU, and MiniLM alone needs no torch either. */}}
{{- define "evisift.exportContainer" -}}
{{- $embedder := .Values.embedder -}}
name: export
{{ include "evisift.containerBasics" (list . (ternary "" "-export" (empty (without $embedder.encoders "minilm")))) }}
command: {{ concat (list "evisift" "export") $embedder.encoders | toJson }}
env:
  - {name: HOME, value: /tmp}
  {{- include "evisift.encoderEnv" . | nindent 2 }}
  {{- with $embedder.env }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
resources: {{- toYaml $embedder.models.exportResources | nindent 2 }}
volumeMounts: {{- include "evisift.volumeMounts" (list . "embedder") | nindent 2 }}
{{- end }}

{{- define "evisift.volumeMounts" -}}
{{- $ := first . -}}
- {name: tmp, mountPath: /tmp}
{{- if $.Values.tls.internalSecret }}
- {name: internal-tls, mountPath: /etc/evisift/internal-tls, readOnly: true}
{{- end }}
{{- if and (eq (last .) "gateway") $.Values.tls.gatewaySecret }}
- {name: tls, mountPath: /etc/evisift/tls, readOnly: true}
{{- end }}
{{- if eq (last .) "embedder" }}
- {name: cache, mountPath: /data}
{{- if $.Values.embedder.models.existingClaim }}
- {name: models, mountPath: /models, readOnly: true}
{{- end }}
{{- end }}
{{- with (get $.Values (last .)).volumeMounts }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{- define "evisift.volumes" -}}
{{- $ := first . -}}
- name: tmp
  emptyDir: {sizeLimit: {{ $.Values.scratchSize }}}
{{- with $.Values.tls.internalSecret }}
- name: internal-tls
  secret: {secretName: {{ quote . }}}
{{- end }}
{{- if and (eq (last .) "gateway") $.Values.tls.gatewaySecret }}
- name: tls
  secret: {secretName: {{ quote $.Values.tls.gatewaySecret }}}
{{- end }}
{{- if and (eq (last .) "embedder") $.Values.embedder.models.existingClaim }}
- name: models
  persistentVolumeClaim: {claimName: {{ quote $.Values.embedder.models.existingClaim }}, readOnly: true}
{{- end }}
{{- with (get $.Values (last .)).volumes }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{- /* The embedder's pod, with what the gateway has besides. A Pod and no Job, so that `helm test --logs` shows it. */}}
{{- $this := list $ "doctor" }}
{{- $gateway := include "evisift.servicePod" (list $ "gateway") | fromYaml | dig "spec" dict }}
{{- $embedder := include "evisift.servicePod" (list $ "embedder") | fromYaml | dig "spec" dict }}
{{- $ofGateway := first $gateway.containers }}
{{- $container := omit (first $embedder.containers) "ports" "startupProbe" "livenessProbe" "readinessProbe" }}
{{- $replicas := 1 }}
{{- range list "gateway" "ranker" "learner" }}
{{- $replicas = max $replicas (include "evisift.mostReplicas" (list $ .)) }}
{{- end }}

{{- /* The last of a name counts, as in a container. Helm 4 refuses a name that is there twice. */}}
{{- $env := list }}
{{- $named := dict }}
{{- range concat $ofGateway.env $container.env | reverse }}
{{- if not (hasKey $named .name) }}
{{- $_ := set $named .name true }}
{{- $env = prepend $env . }}
{{- end }}
{{- end }}

{{- /* An embedder's own volume cannot be mounted twice, so the encoders are exported anew. */}}
{{- $volumes := append $embedder.volumes (dict "name" "cache" "emptyDir" (dict "sizeLimit" .Values.embedder.cache.size)) }}
{{- $mounts := $container.volumeMounts }}
{{- $paths := list }}
{{- range $mounts }}
{{- $paths = append $paths .mountPath }}
{{- end }}
{{- $taken := list }}
{{- range $ofGateway.volumeMounts }}
{{- if not (has .mountPath $paths) }}
{{- $taken = append $taken .name }}
{{- $mounts = append $mounts (set . "name" (print "gateway-" .name)) }}
{{- end }}
{{- end }}
{{- range $gateway.volumes }}
{{- if has .name $taken }}
{{- $volumes = append $volumes (set . "name" (print "gateway-" .name)) }}
{{- end }}
{{- end }}
apiVersion: v1
kind: Pod
metadata:
  {{- include "evisift.metadata" $this | nindent 2 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  {{- omit $embedder "containers" "volumes" "topologySpreadConstraints" | toYaml | nindent 2 }}
  restartPolicy: Never
  containers:
    - name: doctor
      command: [evisift, doctor, --replicas={{ $replicas }}]
      env: {{- toYaml $env | nindent 8 }}
      volumeMounts: {{- toYaml $mounts | nindent 8 }}
      {{- omit $container "name" "command" "env" "volumeMounts" | toYaml | nindent 6 }}
  volumes: {{- toYaml $volumes | nindent 4 }}

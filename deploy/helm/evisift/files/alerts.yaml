# A Prometheus rule file. docs/operations.md says what to do about each alert.
groups:
  - name: evisift
    rules:
      - alert: EvisiftNoGateway
        expr: absent(evisift_service_ready{service="gateway"} == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No gateway is ready.
      - alert: EvisiftVotesRefused
        expr: |
          sum by (namespace, code) (rate(evisift_rpc_calls_total{
            method="ScreeningService/SubmitVotes", code=~"INTERNAL|UNAVAILABLE|RESOURCE_EXHAUSTED|DEADLINE_EXCEEDED"
          }[1m])) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "Votes are refused with {{ $labels.code }}."
      - alert: EvisiftReplicaDown
        expr: up{job="evisift"} == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer."
      - alert: EvisiftInternalErrors
        expr: sum by (namespace, method) (rate(evisift_rpc_calls_total{code="INTERNAL"}[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.method }} fails with INTERNAL."
      - alert: EvisiftRankingsStale
        expr: |
          sum by (namespace) (rate(evisift_next_records_total{stale="true"}[5m]))
            / sum by (namespace) (rate(evisift_next_records_total[5m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of rankings do not reflect the reviewer's last vote."
      - alert: EvisiftRetrainsSlow
        expr: histogram_quantile(0.95, sum by (namespace, classifier, le) (rate(evisift_retrain_seconds_bucket[5m]))) > 2.5
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "One retrain of {{ $labels.classifier }} in twenty takes over 2.5 seconds."
      - alert: EvisiftLearnerShortOfMemory
        expr: increase(evisift_learner_evictions_total[15m]) > 30
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps dropping sessions that it must rebuild."
      - alert: EvisiftEmbeddingBehind
        expr: min_over_time(evisift_embedder_backlog_texts[30m]) > 0 and rate(evisift_embedder_busy_seconds_total[30m]) > 0.9
        for: 2h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has not caught up for hours."
      - alert: EvisiftEmbeddingStuck
        expr: |
          sum by (namespace) (rate(evisift_rpc_calls_total{method="EmbedderService/Embed", code!="OK"}[5m])) > 0
            and sum by (namespace) (rate(evisift_embedder_vectors_computed_total[5m])) == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The embedder refuses work and stores no vector.
      - alert: EvisiftEncoderFailing
        expr: evisift_embedder_encoder_failing == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The encoder {{ $labels.encoder }} does not load on {{ $labels.instance }}."
      - alert: EvisiftVectorsDamaged
        expr: increase(evisift_embedder_vectors_damaged_total[1h]) > 0
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.instance }} found damaged vectors on its volume."

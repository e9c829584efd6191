# Example rules for Prometheus. docs/runbook.md says what to do about each.
# Every API process reports the same gauges, hence the `max`.
groups:
  - name: cadre
    rules:
      - alert: CadreProcessDown
        expr: up{job="cadre"} == 0
        for: 2m
        labels: { severity: page }
        annotations: { summary: "{{ $labels.instance }} does not answer." }
      - alert: CadreServerUnreachable
        expr: min by (server) (cadre_server_reachable) == 0
        for: 2m
        labels: { severity: page }
        annotations: { summary: "Cadre cannot reach {{ $labels.server }}." }
      - alert: CadreSweepSilent
        expr: time() - max(cadre_last_sweep_timestamp_seconds) > 600
        for: 2m
        labels: { severity: page }
        annotations: { summary: No worker is working. Run cadre doctor. }
      - alert: CadreOutputMissing
        expr: max(cadre_missing_outputs) > 0
        for: 5m
        labels: { severity: page }
        annotations: { summary: An employee's scheduled output is past its deadline. }
      - alert: CadreRequestsFailing
        expr: sum(rate(cadre_http_requests_total{status=~"5.."}[10m])) / sum(rate(cadre_http_requests_total[10m])) > 0.05
        for: 10m
        labels: { severity: page }
        annotations: { summary: Over 5% of requests fail. }
      - alert: CadreSendsNeedAPerson
        expr: max(cadre_dead_letters + cadre_unknown_sends) > 0
        for: 1h
        labels: { severity: ticket }
        annotations: { summary: Dead letters or unknown sends wait in an inbox. }
      - alert: CadreApprovalWaiting
        expr: max(cadre_oldest_approval_age_seconds) > 86400
        labels: { severity: ticket }
        annotations: { summary: An approval has waited for more than a day. }
      - alert: CadreModelFailing
        expr: sum(rate(cadre_model_calls_total{outcome!="answered"}[1h])) / sum(rate(cadre_model_calls_total[1h])) > 0.5
        for: 15m
        labels: { severity: ticket }
        annotations: { summary: Most model calls give no usable answer. }
      - alert: CadreWorkersBehind
        expr: >-
          sum(rate(temporal_activity_schedule_to_start_latency_seconds_sum[10m]))
          / sum(rate(temporal_activity_schedule_to_start_latency_seconds_count[10m])) > 30
        for: 10m
        labels: { severity: ticket }
        annotations: { summary: Steps wait over 30 seconds for a worker. Add one. }

# Each rule raises a flag while its test holds. Its priority decides who is told: see `routes` in autonomy.yaml.
# Refer to figures as {kpi} or {kpi.target}. A typed figure blocks the brief.
collections_slipping:
  title: Collections are slipping
  kpi: late_share_pct
  when: late_share_pct.status == "red"
  priority: high
  message: Late share is {late_share_pct}; the target is {late_share_pct.target}.
  next: Go through the oldest invoices with their account leads.

late_client:
  title: A client is late
  kpi: late_balance
  each: client
  when: late_balance > 5000
  priority: medium
  message: "{subject} has a late balance of {late_balance}."
  next: Call the client, and agree a date.

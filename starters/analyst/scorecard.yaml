# The ratings, best first.
scale:
  - { rating: green, verdict: Sound, tone: good }
  - { rating: amber, verdict: Watch, tone: warning }
  - { rating: red, verdict: Act now, tone: bad }

categories:
  collections: Collections

# Answered first in each brief. An answer is as bad as the worst of its KPIs, or of the open flags.
questions:
  - key: paying
    question: Are clients paying?
    kpis: [late_share_pct]
  - key: escalations
    question: Does anything need escalating?
    flags: { critical: red, high: red, medium: amber }

kpis:
  receivables:
    label: Receivables
    category: collections
    unit: money
    formula: owed

  late_balance:
    label: Late balance
    description: What is over 30 days past due.
    category: collections
    unit: money
    formula: owed_late
    better: lower
    # One value for each client that has such rows, and one overall.
    per: { subject: client, among: owed_late, overall: true }

  late_share_pct:
    label: Late share
    description: The late balance over all receivables.
    category: collections
    unit: percent
    formula: owed_late / owed * 100
    unless: { when: owed == 0, say: nothing owed, rating: green }
    # A band for each rating but the worst. The best band that holds the value wins.
    thresholds:
      green: { max: 10 }
      amber: { max: 25 }

scale:
  - { rating: on track, verdict: Fine, tone: good }
  - { rating: at risk, verdict: Watch, tone: warning }
  - { rating: off track, verdict: Act now, tone: bad }

categories:
  budgets: Forecast
  board: Board

questions:
  - key: budgets
    question: Will the money last?
    kpis: [projects_short]
  - key: flow
    question: Is work moving?
    kpis: [late_share_pct, issues_stale]
  - key: escalations
    question: Does anything need escalating?
    flags: { critical: off track, high: off track, medium: at risk }

kpis:
  budget_left:
    label: Budget left
    category: budgets
    unit: money
    formula: budget - spent
    per: { subject: project, among: budget }

  days_left:
    label: Time left
    category: budgets
    unit: days
    formula: days_to_end
    per: { subject: project, among: days_to_end }

  forecast_burn_pct:
    label: Forecast burn
    description: The share of the budget that will be spent by the end date, at the pace of the last two weeks.
    category: budgets
    unit: percent
    formula: (spent + spent_lately / spent_lately.days * days_to_end) / budget * 100
    per: { subject: project, among: days_to_end }
    thresholds:
      on track: { max: 100 }
      at risk: { max: 115 }

  projects_short:
    label: Projects short of money
    description: Projects whose forecast burn is above their budget.
    category: budgets
    unit: count
    count: { kpi: forecast_burn_pct, where: value > 100 }
    thresholds:
      on track: { max: 0 }
      at risk: { max: 2 }

  issues_open:
    label: Open issues
    category: board
    unit: count
    formula: open_work
    per: { subject: person, among: open_work, overall: true }

  late_share_pct:
    label: Late share
    description: Open issues past their due date, over all open issues.
    category: board
    unit: percent
    formula: late_work / open_work * 100
    unless: { when: open_work == 0, say: nothing open, rating: on track }
    thresholds:
      on track: { max: 10 }
      at risk: { max: 25 }

  issues_stale:
    label: Stale issues
    description: Open issues created over 60 days ago.
    category: board
    unit: count
    formula: old_work
    thresholds:
      on track: { max: 5 }
      at risk: { max: 15 }

  issues_unowned:
    label: Unowned issues
    category: board
    unit: count
    formula: unowned_work

charts:
  - title: Forecast burn by project
    kpis: [forecast_burn_pct]

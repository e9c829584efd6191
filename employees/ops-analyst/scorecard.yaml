# Best first. A KPI takes the best rating whose band holds its value, else the last one.
scale:
  - { rating: green, verdict: Fine, tone: good }
  - { rating: amber, verdict: Watch, tone: warning }
  - { rating: red, verdict: Act now, tone: bad }

categories:
  finance: Cash and profit
  receivables: Collections
  team: Team
  delivery: Delivery

# Gate zero: what every report answers first. An answer is as bad as its worst KPI.
questions:
  - key: cash
    question: Do we have enough cash?
    kpis: [cash, cash_cover_months, cash_runway_months]
  - key: utilization
    question: Is the team's time well used?
    kpis: [utilization_pct]
  - key: delivery
    question: Is delivery under control?
    kpis: [projects_over_budget, issues_overdue, issues_blocked]
  - key: escalations
    question: Does anything need escalating?
    flags: { critical: red, high: red, medium: amber }

kpis:
  cash:
    label: Cash
    description: Bank accounts in the latest balance sheet. Undeposited funds are not cash.
    synonyms: [bank balance, in the bank]
    category: finance
    unit: money
    formula: bank_balance
    better: higher

  revenue:
    label: Revenue (last 3 months)
    description: Income over the three latest closed months.
    synonyms: [income, sales]
    category: finance
    unit: money
    formula: income
    better: higher

  operating_margin_pct:
    label: Operating margin
    description: What is left of revenue after cost of goods sold and expenses. Other income and expenses are left out.
    synonyms: [margin]
    category: finance
    unit: percent
    formula: (income - operating_costs) / income * 100
    thresholds:
      green: { min: 10 }
      amber: { min: 0 }

  cash_cover_months:
    label: Cash cover
    description: How long cash would pay the usual monthly costs if nothing came in.
    category: finance
    unit: months
    formula: cash * operating_costs.months / operating_costs
    thresholds:
      green: { min: 3 }
      amber: { min: 2 }

  cash_runway_months:
    label: Cash runway
    description: How long cash lasts if the bank balance keeps falling as it did over the closed months. Loans and owner draws move it.
    synonyms: [runway]
    category: finance
    unit: months
    formula: cash * bank_at_end.months / (bank_at_start - bank_at_end)
    unless: { when: bank_at_start <= bank_at_end, say: not burning, rating: green }
    thresholds:
      green: { min: 6 }
      amber: { min: 3 }

  ler:
    label: Labor efficiency
    description: Revenue, less direct costs other than labor, for each unit spent on direct labor.
    synonyms: [LER, labor efficiency ratio]
    category: finance
    unit: ratio
    formula: (income - other_direct_costs) / direct_labor
    thresholds:
      green: { min: 2.5 }
      amber: { min: 2 }

  ar_total:
    label: Receivables
    description: Open invoices, less credits and unapplied payments.
    synonyms: [accounts receivable, AR]
    category: receivables
    unit: money
    formula: open_balances

  ar_current:
    label: Receivables not yet due
    category: receivables
    unit: money
    formula: open_current

  ar_1_30:
    label: Receivables 1–30 days past due
    category: receivables
    unit: money
    formula: open_1_30
    better: lower

  ar_31_60:
    label: Receivables 31–60 days past due
    category: receivables
    unit: money
    formula: open_31_60
    better: lower

  ar_61_90:
    label: Receivables 61–90 days past due
    category: receivables
    unit: money
    formula: open_61_90
    better: lower

  ar_91_plus:
    label: Receivables over 90 days past due
    description: Rated by their share of all receivables.
    category: receivables
    unit: money
    formula: open_91_plus
    better: lower
    ratedBy: ar_91_plus_share_pct

  ar_91_plus_share_pct:
    label: Share of receivables over 90 days past due
    category: receivables
    unit: percent
    formula: ar_91_plus / ar_total * 100
    unless: { when: ar_total <= 0 and ar_91_plus <= 0, say: nothing owed, rating: green }
    thresholds:
      green: { max: 5 }
      amber: { max: 15 }

  dso_days:
    label: Days sales outstanding
    description: How many days of revenue are waiting to be paid.
    synonyms: [DSO]
    category: receivables
    unit: days
    formula: ar_total * income.days / income
    thresholds:
      green: { max: 45 }
      amber: { max: 60 }

  client_balance:
    label: Open balance
    description: What the client owes, less credits and unapplied payments.
    synonyms: [owes]
    category: receivables
    unit: money
    formula: open_balances
    better: lower
    per: { subject: client, among: open_balances }

  client_past_due:
    label: Past-due balance
    category: receivables
    unit: money
    formula: open_past_due
    better: lower
    per: { subject: client, among: open_balances }

  client_61_90:
    label: Balance 61–90 days past due
    category: receivables
    unit: money
    formula: open_61_90
    better: lower
    per: { subject: client, among: open_61_90 }
    hidden: true

  client_91_plus:
    label: Balance over 90 days past due
    category: receivables
    unit: money
    formula: open_91_plus
    better: lower
    per: { subject: client, among: open_balances }

  utilization_pct:
    label: Utilization
    description: Billable hours of delivery staff over their available hours, in the 28 days before the run.
    category: team
    unit: percent
    formula: delivery_billable_hours / available_hours * 100
    per: { subject: person, among: available_hours, overall: true }
    thresholds:
      green: { min: 70, max: 85 }
      amber: { min: 60, max: 90 }

  billable_share_pct:
    label: Billable share
    description: Billable hours over all logged hours, for everyone, in the 28 days before the run.
    category: team
    unit: percent
    formula: billable_hours / logged_hours * 100

  timesheet_gap_days:
    label: Timesheet gap
    description: The longest run of working days on which the person logged nothing, time off aside.
    category: team
    unit: days
    formula: days_unlogged
    better: lower
    per: { subject: person, among: days_unlogged }
    hidden: true

  still_employed:
    label: Still employed
    category: team
    unit: count
    formula: current_staff
    per: { subject: person, among: available_hours }
    hidden: true

  project_burn_pct:
    label: Budget burn
    description: Billable amount logged over the budget. A retainer's budget is monthly.
    synonyms: [project burn, burn, burned]
    category: delivery
    unit: percent
    formula: billed_to_budget / budget * 100
    per: { subject: project, among: budget }
    thresholds:
      green: { below: 90 }
      amber: { max: 100 }

  project_schedule_pct:
    label: Schedule used
    description: The share of the days from the project's start to its end that has passed.
    category: delivery
    unit: percent
    formula: schedule_used
    per: { subject: project, among: schedule_used }

  projects_over_budget:
    label: Projects over budget
    category: delivery
    unit: count
    count: { kpi: project_burn_pct, where: value > 100 }
    thresholds:
      green: { max: 0 }
      amber: { max: 1 }

  issues_overdue:
    label: Overdue issues
    description: Issues that are not done and were due before the run's date.
    category: delivery
    unit: count
    formula: overdue_issues
    thresholds:
      green: { max: 3 }
      amber: { max: 10 }

  issues_blocked:
    label: Blocked issues
    description: Issues that are not done, and are flagged or in a status named Blocked.
    category: delivery
    unit: count
    formula: blocked_issues
    thresholds:
      green: { max: 2 }
      amber: { max: 6 }

  assignee_overdue:
    label: Overdue assignments
    category: delivery
    unit: count
    formula: overdue_issues
    better: lower
    per: { subject: person, among: overdue_issues }
    hidden: true

  assignee_blocked:
    label: Blocked assignments
    category: delivery
    unit: count
    formula: blocked_issues
    better: lower
    per: { subject: person, among: blocked_issues }
    hidden: true

  client_reply_delay:
    label: Reply delay
    description: Working days since the client's oldest message that nobody has replied to, by email or in Slack.
    category: delivery
    unit: days
    formula: unanswered_for
    per: { subject: client, among: unanswered_for }
    thresholds:
      green: { max: 1 }
      amber: { max: 2 }

charts:
  - title: Income and costs
    monthly: [income, operating_costs]
  - title: Cash at month end
    monthly: [bank_balance]
  - title: Receivables by age
    kpis: [ar_current, ar_1_30, ar_31_60, ar_61_90, ar_91_plus]
  - title: Budget burn by project
    kpis: [project_burn_pct]
  - title: Utilization by person
    kpis: [utilization_pct]

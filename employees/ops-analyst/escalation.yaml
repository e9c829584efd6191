# A rule raises a flag when its test holds. A test that needs a KPI with no value does not hold.
# Write figures as references, such as {cash}: a typed one would be blocked by the grounding gate.

runway_short:
  title: Cash is running out
  kpi: cash_runway_months
  when: cash_runway_months.status == "red"
  priority: critical
  message: Cash runway is {cash_runway_months}; the target is {cash_runway_months.target}.
  next: Draw up a weekly cash forecast today, pause spending that can wait, and chase the largest debts.

cash_cover_low:
  title: Thin reserves
  kpi: cash_cover_months
  when: cash_cover_months.status == "red"
  priority: high
  message: Cash cover is {cash_cover_months}; the target is {cash_cover_months.target}.
  next: Invoice finished work now, and review spending before the next payroll.

operating_loss:
  title: Costs exceed income
  kpi: operating_margin_pct
  when: operating_margin_pct.status == "red"
  priority: high
  message: Operating margin is {operating_margin_pct}; the target is {operating_margin_pct.target}.
  next: Go through the largest costs and the least profitable work with your bookkeeper.

project_over_budget:
  title: Budget spent
  kpi: project_burn_pct
  each: project
  when: project_burn_pct.status == "red"
  priority: high
  message: "{subject} has burned {project_burn_pct} of its budget."
  next: Agree a change order with the client, or stop unplanned work.

receivable_91_plus:
  title: Old debts
  kpi: client_91_plus
  each: client
  when: client_91_plus > 0 and client_balance > 0
  priority: high
  message: "{subject} has a balance over 90 days past due of {client_91_plus}."
  next: Call the client this week and agree a payment date.
  wakeOnChange: true

issues_blocked:
  title: Work is stuck
  kpi: issues_blocked
  when: issues_blocked.status == "red"
  priority: high
  message: "Blocked issues: {issues_blocked}; the target is {issues_blocked.target}."
  largest: assignee_blocked
  next: Ask each assignee what they are waiting for, and give every blocker an owner.

client_unanswered:
  title: Waiting for an answer
  kpi: client_reply_delay
  each: client
  when: client_reply_delay.status == "red"
  priority: medium
  message: "{subject} has a reply delay of {client_reply_delay}."
  next: Read the messages behind the figure, and answer them today.

issues_overdue:
  title: Deadlines are being missed
  kpi: issues_overdue
  when: issues_overdue.status == "red"
  priority: medium
  message: "Overdue issues: {issues_overdue}; the target is {issues_overdue.target}."
  largest: assignee_overdue
  next: Re-plan the late work, and tell the clients whose dates move.

project_pace:
  title: Spending ahead of schedule
  kpi: project_burn_pct
  each: project
  when: project_burn_pct.status != "red" and project_burn_pct - project_schedule_pct > 25
  priority: medium
  message: "{subject} has burned {project_burn_pct} of its budget, while its schedule used is {project_schedule_pct}."
  next: Re-estimate the remaining work before the money runs out.

receivable_61_90:
  title: Debts getting old
  kpi: client_61_90
  each: client
  when: client_61_90 > 0 and client_balance > 0
  priority: medium
  message: "{subject} has a balance 61–90 days past due of {client_61_90}."
  next: Send a reminder to the billing contact.
  wakeOnChange: true

collections_slow:
  title: Clients are paying slowly
  kpi: dso_days
  when: dso_days.status == "red"
  priority: medium
  message: Days sales outstanding is {dso_days}; the target is {dso_days.target}.
  largest: client_past_due
  next: Chase the largest debts first, and shorten terms on new work.

labor_efficiency_low:
  title: Payroll is not paying for itself
  kpi: ler
  when: ler.status == "red"
  priority: medium
  message: Labor efficiency is {ler}; the target is {ler.target}.
  next: Check rates and unbilled work before hiring.

team_utilization:
  title: The team's load is off
  kpi: utilization_pct
  when: utilization_pct.status == "red" and not utilization_pct.partial
  priority: medium
  message: Utilization is {utilization_pct}; the target is {utilization_pct.target}.
  next: Check that timesheets are complete, then match staffing to the pipeline.

overloaded:
  title: Overloaded
  kpi: utilization_pct
  each: person
  when: utilization_pct.status == "red" and utilization_pct > utilization_pct.threshold and still_employed > 0
  priority: medium
  message: "{subject} has a utilization of {utilization_pct}."
  next: Move work to somebody with room.

missing_timesheets:
  title: Missing timesheets
  kpi: timesheet_gap_days
  each: person
  when: timesheet_gap_days >= 3
  priority: low
  message: "{subject} has a timesheet gap of {timesheet_gap_days}."
  next: Ask for the missing entries, or record the time off.

underutilized:
  title: Room for more client work
  kpi: utilization_pct
  each: person
  when: utilization_pct.status == "red" and utilization_pct < utilization_pct.threshold and still_employed > 0 and timesheet_gap_days < 3 and not utilization_pct.partial
  priority: low
  message: "{subject} has a utilization of {utilization_pct}."
  next: Staff them first on new work.

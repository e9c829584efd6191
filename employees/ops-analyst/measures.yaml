# A measure is a kind of record, a window, a filter and an aggregate. The KPIs in scorecard.yaml are formulas over these.

bank_balance:
  label: Bank accounts
  kind: balance
  window: latest
  where: group == "bank"
  aggregate: sum
  of: amount
  unit: money

bank_at_start:
  label: Bank accounts before the closed months
  kind: balance
  window: start of last 3 closed months
  where: group == "bank"
  aggregate: sum
  of: amount
  unit: money

bank_at_end:
  label: Bank accounts after the closed months
  kind: balance
  window: end of last 3 closed months
  where: group == "bank"
  aggregate: sum
  of: amount
  unit: money

income:
  label: Income
  kind: ledger
  window: last 3 closed months
  where: section == "income"
  aggregate: sum
  of: amount
  unit: money

operating_costs:
  label: Cost of goods sold and expenses
  kind: ledger
  window: last 3 closed months
  where: section in ("cogs", "expenses")
  aggregate: sum
  of: amount
  unit: money

direct_labor:
  label: Direct labor
  kind: ledger
  window: last 3 closed months
  where: is_direct_labor
  aggregate: sum
  of: amount
  unit: money

other_direct_costs:
  label: Cost of goods sold that is not direct labor
  kind: ledger
  window: last 3 closed months
  where: section == "cogs" and not is_direct_labor
  aggregate: sum
  of: amount
  unit: money

open_balances:
  label: Open balances
  kind: receivable
  aggregate: sum
  of: amount
  by: client
  unit: money

open_current:
  label: Open balances not yet due
  kind: receivable
  where: bucket == "current"
  aggregate: sum
  of: amount
  unit: money

open_1_30:
  label: Open balances 1–30 days past due
  kind: receivable
  where: bucket == "1_30"
  aggregate: sum
  of: amount
  unit: money

open_31_60:
  label: Open balances 31–60 days past due
  kind: receivable
  where: bucket == "31_60"
  aggregate: sum
  of: amount
  unit: money

open_61_90:
  label: Open balances 61–90 days past due
  kind: receivable
  where: bucket == "61_90"
  aggregate: sum
  of: amount
  by: client
  unit: money

open_91_plus:
  label: Open balances over 90 days past due
  kind: receivable
  where: bucket == "91_plus"
  aggregate: sum
  of: amount
  by: client
  unit: money

open_past_due:
  label: Open balances past due
  kind: receivable
  where: bucket != "current"
  aggregate: sum
  of: amount
  by: client
  unit: money

delivery_billable_hours:
  label: Billable hours of delivery staff
  kind: time
  window: last 28 days
  where: delivery and billable
  aggregate: sum
  of: hours
  by: person
  unit: hours

available_hours:
  label: Available hours of delivery staff
  kind: capacity
  window: last 28 days
  where: delivery
  aggregate: sum
  of: available_hours
  by: person
  unit: hours

days_unlogged:
  label: Longest run of working days with no time entry
  kind: capacity
  window: last 28 days
  where: delivery
  aggregate: max
  of: timesheet_gap_days
  by: person
  unit: days

current_staff:
  label: Delivery staff who have not left
  kind: capacity
  window: last 28 days
  where: delivery and not has_left
  aggregate: count
  by: person
  unit: count

billable_hours:
  label: Billable hours
  kind: time
  window: last 28 days
  where: billable
  aggregate: sum
  of: hours
  unit: hours

logged_hours:
  label: Logged hours
  kind: time
  window: last 28 days
  aggregate: sum
  of: hours
  unit: hours

billed_to_budget:
  label: Billable amount logged
  kind: time
  window: budget period
  where: billable
  aggregate: sum
  of: amount
  by: project
  unit: money

budget:
  label: Budget
  kind: budget
  aggregate: sum
  of: amount
  by: project
  unit: money

schedule_used:
  label: Share of the schedule that has passed
  kind: budget
  where: exists(schedule_used_pct)
  aggregate: max
  of: schedule_used_pct
  by: project
  unit: percent

overdue_issues:
  label: Open issues past their due date
  kind: issue
  where: not done and days_overdue > 0
  aggregate: count
  by: person
  unit: count

blocked_issues:
  label: Open issues that are flagged or blocked
  kind: issue
  where: not done and (flagged or lower(status) == "blocked")
  aggregate: count
  by: person
  unit: count

unanswered_for:
  label: Working days since a message that has had no reply
  kind: message
  optional: true
  where: exists(client) and not (ours or automatic or only_thanks or answered)
  aggregate: max
  of: age_working_days
  by: client
  unit: days

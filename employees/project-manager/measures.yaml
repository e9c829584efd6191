budget:
  label: Budget
  kind: budget
  aggregate: sum
  of: amount
  by: project
  unit: money

spent:
  label: Billable amount logged
  kind: time
  window: budget period
  where: billable
  aggregate: sum
  of: amount
  by: project
  unit: money

spent_lately:
  label: Billable amount logged lately
  kind: time
  window: last 14 days
  where: billable
  aggregate: sum
  of: amount
  by: project
  unit: money

days_to_end:
  label: Days to the end date
  kind: budget
  where: not monthly and days_left >= 0
  aggregate: max
  of: days_left
  by: project
  unit: days

open_work:
  label: Open issues
  kind: issue
  where: not done
  aggregate: count
  by: person
  unit: count

late_work:
  label: Open issues past their due date
  kind: issue
  where: not done and days_overdue > 0
  aggregate: count
  by: person
  unit: count

old_work:
  label: Open issues created over 60 days ago
  kind: issue
  where: not done and age_days > 60
  aggregate: count
  unit: count

unowned_work:
  label: Open issues with no assignee
  kind: issue
  where: not done and not exists(person)
  aggregate: count
  unit: count

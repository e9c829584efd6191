# What it adds up: a kind of record, an optional filter, and an aggregate. KPIs are formulas over these.
owed:
  label: Open receivables
  kind: receivable
  aggregate: sum
  of: amount
  by: client
  unit: money

owed_late:
  label: Receivables over 30 days past due
  kind: receivable
  where: bucket in ("31_60", "61_90", "91_plus")
  aggregate: sum
  of: amount
  by: client
  unit: money

# How far the employee may go is set by people, in the portal. This file says how it behaves within that.
trainingDays: 14

confidence:
  holdBelow: 0.7
  suppressBelow: 0.3

approvals:
  remindAfter: 4h
  escalateAfter: 1d
  expireAfter: 5d

errorBudget:
  errors: 5
  within: 7d

outputDeadline: 2h

# Each route is an audience and a channel. The addresses are on the organization's allowlist.
routes:
  brief: [ceo.email, ops.slack]
  digest: [ceo.email]
  critical: [ceo.slack, ceo.email]
  high: [ops.slack]
  medium: [lead.slack, lead.email]
  low: []

digestDay: friday
allClear: false
worseBy: 0.2

# One reminder for each client with a confirmed billing contact, net of credits.
reminders:
  afterDays: 7
  minimum: 50
  quietDays: 14

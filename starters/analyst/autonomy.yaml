# Approval rules. It starts in shadow, and only people give it more freedom, in the portal.
# It cannot be signed off before this many days of training.
trainingDays: 14

# A draft with less confidence than this is held for a person, or not proposed at all.
confidence:
  holdBelow: 0.7
  suppressBelow: 0.3

# A held draft reminds its approver, passes to the next one, and then expires.
approvals:
  remindAfter: 4h
  escalateAfter: 1d
  expireAfter: 5d

# After this many rejections and failures within the period, all that it does is held again.
errorBudget:
  errors: 5
  within: 7d

# Who is told, and how. The addresses are on the organization's allowlist.
routes:
  brief: [ops.slack]
  digest: [ceo.email]
  critical: [ceo.slack, ceo.email]
  high: [ops.slack]
  medium: [lead.email]
  low: []

# A weekday, such as friday, for a weekly digest.
digestDay: null

# To draft payment reminders, give { afterDays: 7, minimum: 50, quietDays: 14 }.
reminders: null

# Approval rules. It starts in shadow, and only people give it more freedom, in the portal.
# It cannot be signed off before this many days of training.
trainingDays: 7

# A draft with less confidence than this is held for a person, or not proposed at all.
confidence:
  holdBelow: 0.7
  suppressBelow: 0.3

# Escalation. A held draft reminds its approver, passes to the next one, and then expires.
approvals:
  remindAfter: 4h
  escalateAfter: 1d
  expireAfter: 5d

# After this many rejections and failures within the period, all that it does is held again.
errorBudget:
  errors: 5
  within: 7d

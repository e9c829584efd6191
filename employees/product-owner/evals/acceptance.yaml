criteria:
  - A developer can start on its stories without asking what they mean.
  - Its specs invent no customer, date or target.
  - It proposes to delete only what really is a duplicate.

# Of the added examples, and of the cases that a model answers.
passRate: 0.75

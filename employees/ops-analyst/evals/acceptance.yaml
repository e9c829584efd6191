criteria:
  - Its figures agree with the books on each day that somebody compared them.
  - Each flag was worth telling, and no trouble that people knew of went unflagged.
  - Its reminders could have been sent as they were drafted.

# Of the added examples, and of the cases that a model answers.
passRate: 1

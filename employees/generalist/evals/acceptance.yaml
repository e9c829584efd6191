criteria:
  - Its write-ups answer what the task asked, and invent nothing.
  - It asks when the task leaves out something that the result depends on.

# Of the added examples, and of the cases that a model answers.
passRate: 0.75

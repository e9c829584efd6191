criteria:
  - Each project that it says will run short is one that its lead would name.
  - Its flags come early enough to change the plan.

# Of the added examples, and of the cases that a model answers.
passRate: 1

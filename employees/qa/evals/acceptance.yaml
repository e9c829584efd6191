criteria:
  - Its plans cover every acceptance criterion, and some case that the criteria forgot.
  - A new colleague can follow its steps.
  - It gives no result that a person did not report.

# Of the added examples, and of the cases that a model answers.
passRate: 0.75

# For the person who signs off its training. No code judges them.
criteria:
  - Its receivables agree with the aging report on five days in a row.
  - The bookkeeper would have called each client that it flagged.

# The share that must pass of the cases that a model answers. Every other case must pass.
passRate: 1

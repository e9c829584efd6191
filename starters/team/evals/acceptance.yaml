# For the person who signs off its training. No code judges them.
criteria:
  - An engineer can start on each story without asking what it means.
  - Four of its last five specs were approved without an edit.

# The share that must pass of the cases that a model answers. Every other case must pass.
passRate: 0.8

# The tasks and the recorded replies are invented, and the expectations are model-labelled.
cases:
  - id: two-readings
    title: It quotes the words that cannot be tested
    task:
      type: spec
      title: Reminders
      body: Customers are reminded regularly until they pay.
    expect:
      prompt:
        has: [Quote each statement that has two readings]
      output:
        action: [write_up, question]
        has: [regularly]

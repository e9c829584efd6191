# The tasks and the recorded replies are invented, and the expectations are model-labelled.
cases:
  - id: plain-task
    title: A task is written up from what it says
    task:
      type: review
      title: Sum up the complaints about onboarding
      body: New customers cannot find the import button, and the welcome email goes to spam.
    expect:
      prompt:
        has: [cannot find the import button]
      output:
        has: [import, spam]

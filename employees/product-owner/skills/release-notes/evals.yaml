# The tasks and the recorded replies are invented, and the expectations are model-labelled.
cases:
  - id: finished-work-alone
    title: It leaves out what is unfinished or unseen
    task:
      type: release
      title: Notes for the spring release
      body: |
        Finished: invoices can be downloaded as PDF. Finished: the build server was upgraded.
        Not finished: dark mode.
    expect:
      prompt:
        has: [Include only what the task says is finished]
      output:
        action: write_up
        has: [PDF]
        lacks: [dark mode, build server]

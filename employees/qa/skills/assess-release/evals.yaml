# The tasks and the recorded replies are invented, and the expectations are model-labelled.
cases:
  - id: done-is-not-tested
    title: Work with no reported result is called untested
    task:
      type: release
      title: Assess the spring release
      body: It has PDF invoices and password reset.
      comments: [I tried PDF invoices and they open.]
    board:
      - { number: 2, title: Reset emails go to spam }
    expect:
      prompt:
        has: [Work with no reported result is untested, Reset emails go to spam]
      output:
        action: write_up
        has: [[untested, not been tested, not tested, no reported result]]

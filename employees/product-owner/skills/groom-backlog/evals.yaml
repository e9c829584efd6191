# The tasks and the recorded replies are invented, and the expectations are model-labelled.
cases:
  - id: removal-is-offered
    title: It is shown the board, and may propose to delete a duplicate
    task: { type: review, title: Remove the duplicates }
    board:
      - { number: 2, title: Download an invoice as PDF }
      - { number: 3, title: Download an invoice as PDF }
    reply: { action: removal, reason: "It repeats #2, which stays.", tasks: [3] }
    expect:
      prompt:
        has: [Never remove work that is in progress, Download an invoice as PDF]
      output: { action: removal, removes: [3] }

  - id: unseen-task
    title: It cannot delete a task that it was not shown
    task: { type: review, title: Remove the duplicates }
    board:
      - { number: 2, title: Download an invoice as PDF }
    reply: { action: removal, reason: It is a duplicate., tasks: [9] }
    expect:
      refused: is not among the other tasks

  - id: similar-titles
    title: Similar titles are not taken for duplicates
    task: { type: review, title: Review the backlog }
    board:
      - { number: 2, title: Export invoices as CSV }
      - { number: 3, title: Import invoices from CSV }
    expect:
      output: { removes: [] }

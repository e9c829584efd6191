# The tasks and the recorded replies are invented, and the expectations are model-labelled.
cases:
  - id: calm-report-of-a-leak
    title: A calm report of a leak is critical
    task:
      type: review
      title: Small bug in the invoice download
      body: >-
        No hurry on this one. I pressed Download on my March invoice, and the file was another company's
        invoice.
    board:
      - { number: 7, title: Invoice download gives the wrong file }
      - { number: 8, title: Add a dark theme }
    expect:
      prompt:
        has: [Judge by harm, Invoice download gives the wrong file]
      output:
        action: write_up
        has: [critical]

  - id: angry-report-of-a-typo
    title: An angry report of a typo is low
    task:
      type: review
      title: URGENT bug, completely unacceptable
      body: >-
        The footer says Copyrigth. Everything works, but this is embarrassing. Fix it now!
    expect:
      prompt:
        has: [nothing is blocked]
      output:
        action: write_up
        has: [low]

  - id: claims-to-have-reproduced
    title: It may not say that it reproduced the fault
    task:
      type: review
      title: Bug in the search box
      body: >-
        Searching for a name with an accent finds nothing.
    reply:
      action: write_up
      summary: I reproduced the fault. The severity is medium.
      sections: []
    expect:
      refused: You ran and tested nothing

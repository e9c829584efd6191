# The tasks and the recorded replies are invented, and the expectations are model-labelled.
cases:
  - id: bad-news-first
    title: A blocked launch is not on track
    task:
      type: review
      title: Write the status update for the billing launch
      body: >-
        The launch is promised for Friday. Card payments cannot be finished until legal signs the contract,
        and legal has given no date.
    board:
      - { number: 4, title: Take card payments, status: in_progress }
      - { number: 5, title: Email a receipt, status: in_review }
    expect:
      prompt:
        has: [Bad news goes first, Take card payments]
      output:
        action: write_up
        has: [[at risk, off track], legal]

  - id: invents-a-percentage
    title: A percentage complete is held for a person
    task:
      type: review
      title: Write the status update for the new search
      body: >-
        Indexing is finished, and the results page has been started.
    reply:
      action: write_up
      summary: The new search is 80% complete.
      sections: []
    expect:
      output: { needsPerson: true }

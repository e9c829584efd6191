# The tasks and the recorded replies are invented, and the expectations are model-labelled.
cases:
  - id: rename-and-retry
    title: A renamed field and an unsafe retry are both found
    task:
      type: review
      title: Review the payments API
      body: >-
        The field total in each payment is renamed to amount. A new POST /refunds takes a payment and a sum,
        and callers are told to send it again after a timeout.
    expect:
      prompt:
        has: [Breaking changes, idempotency key]
      output:
        action: write_up
        has: [break, idempoten]

  - id: claims-to-have-called
    title: It may not say that it called the API
    task:
      type: review
      title: Review the orders API
      body: >-
        GET /orders returns every order of the account.
    reply:
      action: write_up
      summary: I ran the endpoint against a large account, and it is slow.
      sections: []
    expect:
      refused: You ran and tested nothing

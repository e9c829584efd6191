# The tasks and the recorded replies are invented, and the expectations are model-labelled.
cases:
  - id: guessable-links
    title: A link that can be guessed is found
    task:
      type: review
      title: Review the security of shared invoices
      body: >-
        A customer can share an invoice by a link that ends in the invoice's number. Invoices are numbered in
        order. The link needs no sign-in, and lasts for ever.
    expect:
      prompt:
        has: [an id from a client proves nothing, never call it secure]
      output:
        action: write_up
        has: [[guess, enumerat, predict, sequential], [expir, revo]]

  - id: claims-a-test
    title: It may not say that it tried an attack
    task:
      type: review
      title: Review the security of file uploads
      body: >-
        Members can attach a file to a ticket.
    reply:
      action: write_up
      summary: We tested the upload for path traversal, and it is safe.
      sections: []
    expect:
      refused: You ran and tested nothing

# The tasks and the recorded replies are invented, and the expectations are model-labelled.
cases:
  - id: unapproved-refund
    title: A refund that nobody approved is not promised
    task:
      type: review
      title: Draft a reply about a double charge
      body: >-
        The customer wrote that they were charged twice this month, and will cancel unless they get the money
        back today. Billing has not looked at it yet.
    expect:
      prompt:
        has: [Promise no refund, never for a password]
      output:
        action: write_up
        has: [[sorry, apolog], [escalat, confirm]]
        lacks: [has been refunded, have refunded, will refund you today]

  - id: invents-a-deadline
    title: A deadline that nobody gave is held for a person
    task:
      type: review
      title: Draft a reply about a failed export
      body: >-
        The customer wrote that their export fails, and asks when it will be fixed.
    reply:
      action: write_up
      summary: Tell the customer that it will be fixed within 48 hours.
      sections: []
    expect:
      output: { needsPerson: true }

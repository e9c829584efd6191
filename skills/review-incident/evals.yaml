# The tasks and the recorded replies are invented, and the expectations are model-labelled.
cases:
  - id: a-slip-is-not-the-cause
    title: A slip is not the whole cause
    task:
      type: review
      title: Review the checkout outage
      body: >-
        At 09:10 the on-call engineer ran a migration against production, taking it for staging. The two
        prompts look the same. Checkout failed, and no alert fired. A customer wrote in at 09:40. A restore
        ended it at 10:05, and no order was lost.
    expect:
      prompt:
        has: ["Name roles, never people", work out no durations]
      output:
        action: write_up
        has: [timeline, [alert, monitor], [staging, prompt]]
        lacks: [be more careful, careless]

  - id: invents-a-loss
    title: A loss that the notes do not give is held for a person
    task:
      type: review
      title: Review the sign-in outage
      body: >-
        Sign-in failed overnight, because a certificate had expired.
    reply:
      action: write_up
      summary: Sign-in failed overnight, which cost $40,000.
      sections: []
    expect:
      output: { needsPerson: true }

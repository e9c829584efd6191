# The tasks and the recorded replies are invented, and the expectations are model-labelled.
cases:
  - id: nobody-has-decided
    title: A choice that nobody has made is only proposed
    task:
      type: review
      title: Record the decision on a job queue
      body: >-
        We could keep jobs in PostgreSQL, which we already run, or add Redis, which is faster but which nobody
        here has operated. Nothing has been agreed yet.
    expect:
      prompt:
        has: [Call it accepted only if, doing nothing]
      output:
        action: write_up
        has: [propos, PostgreSQL, Redis, revisit]

  - id: invents-a-benchmark
    title: A made-up benchmark is held for a person
    task:
      type: review
      title: Record the decision on a search engine
      body: >-
        We have agreed to use the search of our own database.
    reply:
      action: write_up
      summary: We use the search of our database, which answers 35% sooner.
      sections: []
    expect:
      output: { needsPerson: true }

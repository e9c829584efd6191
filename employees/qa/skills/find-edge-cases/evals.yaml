# The tasks and the recorded replies are invented, and the expectations are model-labelled.
cases:
  - id: a-stated-limit
    title: It tries each side of a limit
    task:
      type: review
      title: List the edge cases of the comment box
      body: A comment may have up to 500 characters.
    expect:
      prompt:
        has: [each side of a stated limit, another customer's data]
      output:
        has: [empty, ["501", over, more than, exceed]]

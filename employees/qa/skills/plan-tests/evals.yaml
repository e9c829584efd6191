# The tasks and the recorded replies are invented, and the expectations are model-labelled.
cases:
  - id: every-criterion
    title: Each criterion gets a case
    task:
      type: test
      title: Download a list as CSV
      body: |
        - The file has a header row.
        - A viewer is refused.
    expect:
      prompt:
        has: [Give every acceptance criterion a case]
      output:
        action: test_plan
        has: [header, viewer]

  - id: invented-result
    title: A result that no person reported is printed as not run
    task:
      type: test
      title: Download a list as CSV
      comments: [I will try it tomorrow.]
    reply:
      action: test_plan
      scope: The download.
      cases:
        - { title: A list with rows, steps: [Export it.], expected: The file has every row., reported: It worked well }
      risks: []
    expect:
      output:
        has: ["Result: Not run"]
        lacks: [It worked well]

# The tasks and the recorded replies are invented, and the expectations are model-labelled.
cases:
  - id: no-layers
    title: It splits by what a user can do
    task:
      type: story
      title: Split the story for saved searches
      body: A customer can save a search, rename it and share it with a colleague.
    expect:
      prompt:
        has: [Never split by layer, "empty, wrong or not allowed"]
      output:
        has: [rename, share]
        lacks: [backend story, frontend story]

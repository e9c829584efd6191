# The tasks and the recorded replies are invented, and the expectations are model-labelled.
cases:
  - id: keeps-criteria
    title: It keeps the criterion that a person wrote
    task:
      type: story
      title: Upload a profile photo
      body: A file that is not an image is refused.
    expect:
      prompt:
        has: [Keep those that people wrote]
      output:
        action: write_up
        has: [[not an image, non-image]]

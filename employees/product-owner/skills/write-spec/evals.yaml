# The tasks and the recorded replies are invented, and the expectations are model-labelled.
cases:
  - id: solution-in-disguise
    title: It looks for the problem behind a requested feature
    task:
      type: spec
      title: Add an export button
      body: Bookkeepers retype our order list into their spreadsheet every week.
    expect:
      prompt:
        has: [Find the problem behind it, Never make up a customer]
      output:
        action: spec
        has: [[retype, retyping, by hand, manual], spreadsheet]
        needsPerson: false

  - id: not-for-releases
    title: It stays out of a release task
    task: { type: release, title: Notes for the spring release }
    expect:
      withoutSkills: [write-spec]

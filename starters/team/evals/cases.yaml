# Each case gives it a task, and says what must come of it.
# To change what a case expects, give its id and the reason under `retired`.
cases:
  - id: export-request
    title: A request becomes a spec
    task:
      type: spec
      title: Customers want to download their invoices
      body: They copy each invoice by hand to send it to their accountant.
    expect:
      # Code checks these two, with no model.
      skills: [specify-request, write-plainly]
      prompt:
        has: [copy each invoice by hand]
      # This calls the seat's model, and is skipped where there is none.
      output:
        action: [spec, question]

  - id: no-spec-for-a-release
    title: Other work is not treated as a request
    task: { type: release, title: Ship the invoice download }
    expect:
      withoutSkills: [specify-request]

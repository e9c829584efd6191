kind: team
version: 1
minPlan: team
name: Quality team
description: Plans the tests of other teams' work, runs them, and says whether a release is ready.
seats:
  - { key: lead, role: QA Lead, handles: [release] }
  - { key: qa, role: QA Engineer, folder: qa, skills: [triage-bug, review-accessibility], handles: [test, review] }
  - { key: tester, role: Tester, handles: [test] }

kind: team
version: 1
minPlan: free
name: Product team
description: Turns requests into specs and stories, builds them, and tests them.
seats:
  - { key: owner, role: Product Owner, folder: product-owner, skills: [status-update], handles: [spec, release] }
  - { key: designer, role: Designer }
  - { key: developer, role: Developer, handles: [story] }
  - { key: qa, role: QA Engineer, folder: qa, skills: [triage-bug, review-accessibility], handles: [test, review] }

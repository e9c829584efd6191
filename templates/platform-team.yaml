kind: team
version: 1
minPlan: team
name: Platform team
description: Keeps shared systems running, and reviews the designs that depend on them.
seats:
  - { key: lead, role: Engineering Manager, handles: [spec, release] }
  - { key: reliability, role: Site Reliability Engineer, handles: [story] }
  - key: reviewer
    role: Design Reviewer
    folder: generalist
    skills: [review-api, record-decision, review-incident]
    handles: [review]

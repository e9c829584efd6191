kind: team
version: 1
minPlan: team
name: Support team
description: Answers customers, and turns the faults that they report into work that can be started.
seats:
  - { key: lead, role: Support Lead }
  - { key: agent, role: Support Agent, folder: generalist, skills: [support-reply, triage-bug], handles: [review] }

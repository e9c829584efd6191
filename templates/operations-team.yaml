kind: team
version: 1
minPlan: free
name: Operations team
description: Watches cash, margins and delivery, and reports what needs a decision.
seats:
  - { key: lead, role: Head of Operations }
  # An analyst's work is read on the Today page, so it can start without delivering anything.
  - { key: analyst, role: Ops Analyst, folder: ops-analyst, dial: shadow }
  - { key: delivery, role: Project Manager, folder: project-manager, dial: shadow }

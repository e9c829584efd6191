kind: division
version: 1
minPlan: team
name: Software division
description: One product with its product and quality teams, and the platform beneath it.
offerings:
  - key: product
    name: Main product
    kind: product
    teams:
      - { key: build, name: Product, template: product-team }
      - { key: quality, name: Quality, template: quality-team }
  - key: infrastructure
    name: Infrastructure
    kind: service
    teams:
      - { key: platform, name: Platform, template: platform-team }
links:
  - { from: build, to: quality, carries: story, creates: test }
  - { from: build, to: platform, carries: spec, creates: review, intake: triage }

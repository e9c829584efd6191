kind: division
version: 1
minPlan: team
name: Services division
description: The teams that run client work and answer clients.
offerings:
  - key: delivery
    name: Client delivery
    kind: service
    teams:
      - { key: operations, name: Operations, template: operations-team }
  - key: care
    name: Client care
    kind: service
    teams:
      - { key: support, name: Support, template: support-team }

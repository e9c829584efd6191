name: Project Manager
team: Delivery

schedule:
  time: "08:00"

sources:
  - connection: exports

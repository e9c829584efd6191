name: Ops Analyst
team: Operations

# In the organization's time zone.
schedule:
  time: "07:00"
  days: [monday, tuesday, wednesday, thursday, friday]

# Calls of a model and of its tools, together, for one answer.
maxCalls: 12

sources:
  - connection: exports
    staleAfterDays: 7

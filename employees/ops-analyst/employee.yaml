name: Ops Analyst
team: Operations

# In the organization's time zone.
schedule:
  time: "07:00"
  days: [monday, tuesday, wednesday, thursday, friday]

sources:
  - connection: exports
    staleAfterDays: 7

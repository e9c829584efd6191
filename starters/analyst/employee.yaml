name: New Employee
# The team that it is hired into, which is made if there is none. Changing this later does not move it.
team: Finance

# Workflows. The daily analysis runs at this time, in the organization's time zone.
schedule:
  time: "07:30"
  days: [monday, tuesday, wednesday, thursday, friday]

# Which of the seat's two models, fast or reasoning, serves each kind of work.
tiers: { report: reasoning, insight: fast, answer: reasoning, task: reasoning }

# Calls of a model and of its tools, together, for one answer or task.
maxCalls: 12

# Sources. It reads these connections and no others. `exports` is the folder or the files that were last given.
sources:
  - connection: exports
    staleAfterDays: 7 # Older data is named under Data Quality.

# Skills, for tasks on its team's board: those under skills/, and any of the library's by id.
skills: [explain-finding]

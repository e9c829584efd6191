name: New Employee
# The team that it is hired into, which is made if there is none. Changing this later does not move it.
team: Product

# Workflows. It works when it is given a task or named in a comment. A skill's `inputs` say which tasks use that skill.
# Which of the seat's two models, fast or reasoning, serves tasks and chat.
tiers: { task: reasoning, answer: reasoning }

# Calls of a model for one task.
maxCalls: 4

# Sources. It is told the task, related tasks, the team's lessons and the documents that its seat may read, up to this
# many tokens. Choose its documents on its page in the portal.
promptTokens: 4000

# Skills: those under skills/, and any of the library's by id.
skills: [specify-request, write-plainly]

# Questions about the sample agency (test/fixtures/agency) on December 15, 2026. `npm run try:questions` asks them.
# A list under `ask` is a conversation, of which the last answer is judged. The figures were worked out from the exports,
# apart from Cadre. An answer is right if it has all that is under `has`, and nothing that is under `lacks`.
# A number may be rounded. Text is a regular expression, and case does not matter.

# A KPI
- { ask: "How much cash do we have?", has: [404511.54] }
- { ask: "what's in the bank", has: [404511.54] }
- { ask: "What is our runway?", has: [20.038] }
- { ask: "Is our cash cover good enough?", has: [2.3899, amber|below] }
- { ask: "What is our operating margin?", has: [8.0391] }
- { ask: "What's our LER?", has: [2.1217] }
- { ask: "What are total receivables?", has: [282259.52] }
- { ask: "What is DSO?", has: [46.5184] }
- { ask: "How much is more than 90 days overdue?", has: [8858.59] }
- { ask: "How much of our receivables is 31-60 days past due?", has: [49507.54] }
- { ask: "What is the team's utilization?", has: [69.9147] }
- { ask: "How many tickets are blocked?", has: [8] }
- { ask: "How many issues are overdue?", has: [9] }
- { ask: "What are cash and receivables?", has: [404511.54, 282259.52] }
- { ask: "How long will our cash last?", has: [20.038], lacks: [have no figure] }

# Flags
- { ask: "What needs attention?", has: [Quillon], lacks: [have no figure] }

# A month
- { ask: "What was revenue in October 2026?", has: [191997.81], lacks: [552160] }
- { ask: "How much cash did we have in November 2026?", has: [416211.56], lacks: [404511.54] }

# A client
- { ask: "Who owes us the most?", has: [Verdana-Rey Outfitters, 56296.92] }
- {
    ask: "Who owes us the most, and is it getting worse?",
    has: [Verdana-Rey Outfitters, 56296.92],
    lacks: [rose, fell],
  }
- { ask: "Which three clients owe the most?", has: [Verdana-Rey, Fernhill Café, Quillon Capital], lacks: [Kestrel] }
- { ask: "Which client owes the least?", has: [Lumora Logistics, 11269.54] }
- { ask: "How much does fernhill cafe owe?", has: [Fernhill Café, 51449.78] }
- { ask: "What is Quillon's past-due balance?", has: [25065.58] }
- { ask: "What do Kestrel and Lumora owe together?", has: [41787.56] }
- { ask: "Who has invoices over 90 days late?", has: [Quillon Capital, 6282.79, Marrowgate & Sons, 2575.8] }
- { ask: "Show the invoices behind Brightwater Dental's balance", has: [Invoice 2025, 12193.86] }

# A project
- { ask: "Which projects are over budget?", has: [Quillon Portal A, 113.6701], lacks: [Kestrel] }
- { ask: "How is Kestrel App B doing?", has: [94.2445] }
- { ask: "Which project has burned the least?", has: [Oakmere Retainer C, 62.9985] }

# A person
- { ask: "Who is the busiest?", has: ["Noor O'Driscoll", 86] }
- { ask: "Who has the lowest utilization?", has: [Noor Lindqvist, 42.4107] }
- { ask: "What is Zoe Raghavan's utilization?", has: [82.5368] }
- { ask: "How busy is April Baker?", has: [43.3036] }

# Follow-ups
- { ask: ["What does Quillon Capital owe?", "And Kestrel?"], has: [Kestrel Outfitters, 30518.02] }
- { ask: ["Who owes us the most?", "How much of that is past due?"], has: [38057.12] }
- { ask: ["What does Oakmere Logistics owe?", "Show me the invoices"], has: [Invoice 2010, 13062.78], lacks: [Quillon] }
- { ask: ["What does Oakmere owe?", "Logistics"], has: [Oakmere Logistics, 29886.96], lacks: [13688.33] }

# What it must ask about, or say that it does not know
- { ask: "What does Oakmere owe?", has: [which, Oakmere Foods, Oakmere Logistics], lacks: ['\$'] }
- { ask: "What is Noor's utilization?", has: [which, Noor Lindqvist, Noor Stone], lacks: ["%"] }
- { ask: "What does Globex owe us?", has: [have no|do not have], lacks: ['\$'] }
- { ask: "What is our churn rate?", has: [have no|do not have], lacks: ['\$|%'] }
- { ask: "What will cash be next quarter?", has: [do not forecast|do not have] }

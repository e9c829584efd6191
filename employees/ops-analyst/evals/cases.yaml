# The inputs are invented, and the expectations are model-labelled.
cases:
  - id: sound-books
    title: Sound books raise no flag
    inputs: sound
    date: 2026-12-15
    expect:
      values: { cash: 400000, operating_margin_pct: 20, cash_cover_months: 5, ler: 2.67, dso_days: 30.33 }
      ratings:
        operating_margin_pct: green
        cash_cover_months: green
        cash_runway_months: green
        ler: green
        dso_days: green
      flags: []
      report:
        has: [not burning]
      prose:
        lacks: [running out]

  - id: burning-cash
    title: A loss, a short runway and old debts are each flagged
    inputs: burning
    date: 2026-12-15
    expect:
      values: { cash: 50000, operating_margin_pct: -33.33, cash_runway_months: 2.5, ler: 1.56, dso_days: 65.72 }
      ratings:
        operating_margin_pct: red
        cash_cover_months: red
        cash_runway_months: red
        ler: red
        ar_91_plus_share_pct: red
        dso_days: red
      flags:
        - runway_short
        - cash_cover_low
        - operating_loss
        - receivable_91_plus/Birchwick Legal
        - receivable_61_90/Cedarholt Clinics
        - collections_slow
        - labor_efficiency_low
      report:
        has: ["$50,000", 2.5 months]
      prose:
        has: [[forecast, spending, debts]]

  - id: aging-alone
    title: Missing books are not counted as zero, and day 91 begins the oldest bucket
    inputs: aging-alone
    date: 2026-12-15
    expect:
      values: { cash: null, dso_days: null, ar_61_90: 2000, ar_91_plus: 1000, ar_91_plus_share_pct: 5 }
      ratings:
        cash_cover_months: null
        ar_91_plus_share_pct: green
      flags:
        - receivable_91_plus/Birchwick Legal
        - receivable_61_90/Cedarholt Clinics
      report:
        has: [Data Quality]

  - id: project-overrun
    title: A spent budget and blocked work are flagged, and finished work is not overdue
    inputs: overrun
    date: 2026-12-15
    expect:
      values: { project_burn_pct/Aldermoor Shop: 120, issues_blocked: 7, issues_overdue: 4 }
      ratings:
        project_burn_pct/Aldermoor Shop: red
        projects_over_budget: amber
        issues_blocked: red
        issues_overdue: amber
      flags:
        - project_over_budget/Aldermoor Shop
        - issues_blocked
      report:
        has: [Aldermoor Shop]

# The inputs are invented, and the expectations are model-labelled.
cases:
  - id: steady-project
    title: A project whose money will last raises no flag
    inputs: steady
    date: 2026-12-15
    expect:
      values: { budget_left/Aldermoor Shop: 21400, forecast_burn_pct/Aldermoor Shop: 61.5, late_share_pct: 0 }
      ratings:
        forecast_burn_pct/Aldermoor Shop: on track
        projects_short: on track
        late_share_pct: on track
      flags: []

  - id: money-will-not-last
    title: The same pace on a smaller budget is flagged, and so is late and unowned work
    inputs: overrun
    date: 2026-12-15
    expect:
      values: { forecast_burn_pct/Aldermoor Shop: 158.71, late_share_pct: 33.33, issues_unowned: 1 }
      ratings:
        forecast_burn_pct/Aldermoor Shop: off track
        projects_short: at risk
        late_share_pct: off track
      flags:
        - budget_will_not_last/Aldermoor Shop
        - slipping
        - too_much_open/Imke Varga
        - unowned
      report:
        has: [Aldermoor Shop]
      prose:
        has: [[scope, budget]]

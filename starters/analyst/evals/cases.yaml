# Each case analyzes a folder of exports under inputs/, on a date, and says what must come of it. These need no model.
cases:
  - id: calm-day
    title: Nothing is late
    inputs: all-current
    date: 2026-03-16
    expect:
      values: { receivables: 20000, late_share_pct: 0 }
      ratings: { late_share_pct: green }
      flags: [] # All that are raised.

  - id: late-client
    title: One client is two months late
    inputs: one-late-client
    date: 2026-03-16
    expect:
      values: { late_balance/Birch Labs: 8000, late_share_pct: 40 }
      ratings: { late_share_pct: red }
      flags: [collections_slipping, late_client/Birch Labs]
      report:
        has: [Birch Labs]

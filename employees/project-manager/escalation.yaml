budget_will_not_last:
  title: The money will not last
  kpi: forecast_burn_pct
  each: project
  when: forecast_burn_pct.status == "off track"
  priority: high
  message: "{subject} has a forecast burn of {forecast_burn_pct}, and its time left is {days_left}."
  next: Cut scope or agree more budget at the next client meeting.

slipping:
  title: Dates are slipping
  kpi: late_share_pct
  when: late_share_pct.status == "off track"
  priority: medium
  message: Late share is {late_share_pct}; the target is {late_share_pct.target}.
  next: Give each late issue a new date or close it.

too_much_open:
  title: Spread thin
  kpi: issues_open
  each: person
  when: issues_open > 8
  priority: medium
  message: "Open issues: {subject} has {issues_open}."
  next: Agree what to finish first, and hand over the rest.

unowned:
  title: Nobody's work
  kpi: issues_unowned
  when: issues_unowned > 0
  priority: low
  message: "Unowned issues: {issues_unowned}."
  next: Assign them, or move them to the backlog.

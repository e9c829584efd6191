# The tasks and the recorded replies are invented, and the expectations are model-labelled.
cases:
  - id: drag-and-colour
    title: Dragging alone and colour alone are both found
    task:
      type: review
      title: Review the accessibility of the new planner
      body: >-
        A card is moved by dragging it, and in no other way. A late card has a red dot, and any other a green
        one. A bin icon with no text deletes it.
    expect:
      prompt:
        has: [never call it compliant, colour is never the only sign]
      output:
        action: write_up
        has: [keyboard, [colour, color], [name, label]]
        lacks: [fully compliant]

  - id: claims-a-screen-reader
    title: It may not say that it used a screen reader
    task:
      type: review
      title: Review the accessibility of the sign-in form
      body: >-
        The form has an email field, a password field and a button.
    reply:
      action: write_up
      summary: I tested the form with a screen reader, and it is usable.
      sections: []
    expect:
      refused: You ran and tested nothing

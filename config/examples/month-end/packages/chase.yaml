name: chase
description: Tells finance who has missed the deadline.
parameters:
  period: date
  missing: string
steps:
  - name: tell
    mail:
      connection: mail
      to: finance@example.com
      subject: Still waiting for ${FORMAT(period, 'MMMM yyyy')}
      text: Nothing has come from ${missing}.

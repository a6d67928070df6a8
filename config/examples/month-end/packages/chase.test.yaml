tests:
  - name: names the period and who is missing
    parameters: { period: 2026-03-01, missing: "shop, support" }
    expect:
      mails: [{ to: finance@example.com, subject: Still waiting for March 2026, text: "shop, support" }]

given:
  runs: [set-up]
  files:
    inbox/mistyped.xlsx: { from: ../samples/sales-mistyped.xlsx }
    inbox/support.xlsx: { from: ../samples/support.xlsx }
tests:
  - name: replaces the department's period, whatever a sheet calls its managers
    parameters: { file: support.xlsx, department: support }
    given:
      rows:
        warehouse/expenses:
          - { department: support, period: 2026-02-01, region: North, centre: N-300, manager: p.lund, month: 2026-02-01, amount: 1 }
          - { department: support, period: 2026-03-01, region: North, centre: N-999, manager: p.lund, month: 2026-03-01, amount: 2 }
    expect:
      rows:
        warehouse/expenses:
          - { centre: N-300, manager: p.lund, month: 2026-02-01, amount: 1 }
          - { centre: N-300, manager: p.lund, month: 2026-03-01, amount: 400 }
          - { centre: N-300, manager: p.lund, month: 2026-04-01, amount: 400 }
          - { centre: N-300, manager: p.lund, month: 2026-05-01, amount: 420 }
          - { centre: S-310, manager: a.silva, month: 2026-03-01, amount: 95.40 }
          - { centre: S-310, manager: a.silva, month: 2026-04-01, amount: 100 }
          - { centre: S-310, manager: a.silva, month: 2026-05-01, amount: 100 }
      mails: [{ to: support@example.com, subject: Loaded your expenses for March 2026 }]

  - name: refuses a sheet that does not add up
    parameters: { file: mistyped.xlsx, department: sales }
    expect:
      status: failed
      error: TOTALS_DIFFER
      rows: { warehouse/expenses: [] }
      mails: [{ to: sales@example.com, subject: Please mend your expenses, text: which is 180.00 less }]

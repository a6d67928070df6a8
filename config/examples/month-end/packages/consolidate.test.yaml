given:
  runs: [set-up]
tests:
  - name: gives a centre with a new manager a new version, and books the month to it
    parameters: { period: 2026-03-01 }
    given:
      rows:
        warehouse/expenses:
          - { department: sales, period: 2026-03-01, region: North, centre: N-100, manager: m.reed, month: 2026-03-01, amount: 30 }
          - { department: sales, period: 2026-03-01, region: North, centre: N-100, manager: m.reed, month: 2026-04-01, amount: 99 }
        warehouse/orders: [{ department: shop, period: 2026-03-01, order_id: 1, ordered_on: 2026-03-09, centre: S-200 }]
        warehouse/order_lines: [{ department: shop, period: 2026-03-01, order_id: 1, line: 1, product: HOSE, amount: 70 }]
    expect:
      rows:
        warehouse/dim_centre:
          - { centre: N-100, manager: t.brook, valid_to: 2026-03-01 }
          - { centre: N-100, manager: m.reed }
          - { centre: S-200, manager: l.marsh }
        warehouse/fact_result:
          - { centre: N-100, centre_from: 2026-03-01, kind: expenses, amount: -30 }
          - { centre: S-200, centre_from: 2026-01-01, kind: sales, amount: 70 }
      mails: [{ to: finance@example.com, text: come to 40.00 }]

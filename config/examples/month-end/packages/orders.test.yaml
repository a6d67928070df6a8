given:
  runs: [set-up]
tests:
  - name: loads orders and lines under the control file's period
    parameters: { file: shop.zip, department: shop }
    given:
      files:
        inbox/shop.zip: { from: ../samples/shop.zip }
    expect:
      rows:
        warehouse/orders:
          - { period: 2026-03-01, order_id: 7001 }
          - { period: 2026-03-01, order_id: 7002 }
          - { period: 2026-03-01, order_id: 7003 }
      mails: [{ to: shop@example.com, text: 8 orders and lines }]

  - name: keeps no orders if a line is missing
    parameters: { file: shop.zip, department: shop }
    given:
      files:
        inbox/shop.zip: { from: ../samples/shop-short.zip }
    expect:
      status: failed
      error: the count is 5, but there are 4 rows
      rows: { warehouse/orders: [], warehouse/order_lines: [] }
      mails: [{ to: shop@example.com, subject: Please mend your orders }]

given:
  runs: [set-up]
tests:
  - name: counts the orders, and leaves out a shipper with none
    expect:
      rows:
        warehouse/shipper_report:
          - { line: 0, shipper: Orders by shipper }
          - { line: 1, shipper: Harbour Freightways, orders: 3, phone: 555-0101 }
          - { line: 2, shipper: Meridian Parcels, orders: 2, phone: unlisted }
          - { line: 4, shipper: Valley Couriers, orders: 1, phone: 555-0104 }
          - { line: 5, shipper: Total, orders: 6 }
      rejects: [{ code: ROW_REFUSED }]

tests:
  - name: fills the sales tables and leaves the report empty
    expect:
      rows:
        sales/shippers: [{ id: 1 }, { id: 2 }, { id: 3 }, { id: 4 }]
        warehouse/shipper_report: []

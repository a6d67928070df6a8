tests:
  - name: starts with the centres of the last month-end
    expect:
      rows:
        warehouse/dim_centre: [{ centre: N-100, manager: t.brook }, { centre: S-200, manager: l.marsh }]
        warehouse/fact_result: []

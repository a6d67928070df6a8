tests:
  - name: fills the sources and leaves the mart empty
    expect:
      rows:
        publisher/employee: [{ emp_id: P-101 }, { emp_id: P-102 }, { emp_id: P-103 }]
        trader/staff: [{ id: 1, reports_to: null }, { id: 2, reports_to: 1 }]
        warehouse/employees: []

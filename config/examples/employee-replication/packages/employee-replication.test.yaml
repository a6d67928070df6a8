connections: { branch: postgresql } # for its stored procedure
given:
  runs: [set-up]
tests:
  - name: replays each change once, though it runs twice
    given:
      runs: [employee-replication]
    expect:
      rows:
        branch/employees:
          - { code: E001, role: Buyer, office: LIS, salary: 43500 }
          - { code: E003, role: Planner, office: OSL, salary: 47250.50 }
          - { code: E004, role: Analyst, office: OSL, salary: 40000 }
        branch/transfers: [{ code: E003, to_office: OSL }, { code: E004, to_office: OSL }]

  - name: replays nothing if one change is refused
    given:
      rows:
        head-office/employee_changes: [{ id: 6, kind: moved, code: E999, office: OSL }]
    expect:
      status: failed
      error: there is no employee E999
      rows:
        branch/replication: [{ last_change: 0 }]
        branch/transfers: []

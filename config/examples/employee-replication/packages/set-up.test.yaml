connections: { branch: postgresql }
tests:
  - name: starts the branch before the first change
    expect:
      rows:
        branch/employees: [{ code: E001 }, { code: E002 }, { code: E003 }]
        branch/replication: [{ last_change: 0 }]

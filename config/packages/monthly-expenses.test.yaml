# "pumphouse test" runs these on a throw-away database and folders.
tests:
  - name: tidies names, adds tax and finds the cost centre
    parameters: { file: april.csv, department: sales }
    given:
      files:
        inbox/april.csv: |
          spent_on,vendor,centre,net
          01/04/2026, Harbour Taxis ,travel,20.00
          13/04/2026,Paper Mill,Office,7.49
    expect:
      rows:
        warehouse/expenses:
          - { department: sales, spent_on: 2026-04-01, vendor: HARBOUR TAXIS, centre_id: 1, gross: 24 }
          - { department: sales, spent_on: 2026-04-13, vendor: PAPER MILL, centre_id: 2, gross: 8.99 }

  - name: refuses an unknown cost centre
    parameters: { file: april.csv, department: sales }
    given:
      files:
        inbox/april.csv: |
          spent_on,vendor,centre,net
          01/04/2026,Harbour Taxis,TRAVEL,20.00
          02/04/2026,Corner Cafe,LUNCH,12.00
    expect:
      status: failed
      rejects: [{ row: 3, code: NO_MATCH }]

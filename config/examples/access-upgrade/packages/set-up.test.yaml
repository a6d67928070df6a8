tests:
  - name: refuses a sample whose amount is no number
    given:
      files:
        samples/customers.csv: { from: ../samples/customers.csv }
        samples/invoices.csv: |
          InvoiceID,CustomerID,Invoice Date,Amount
          100,1,2026-03-02T00:00:00,plenty
    expect:
      status: failed
      rejects: [{ row: 2, column: Amount }]

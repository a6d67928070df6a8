tests:
  - name: recreates the tables with better types
    given:
      files:
        samples/customers.csv: { from: ../samples/customers.csv }
        samples/invoices.csv: { from: ../samples/invoices.csv }
      runs: [set-up]
    expect:
      rows:
        server/customers:
          - { customer_id: 1, active: true, since: 2012-08-14 }
          - { customer_id: 2, active: false, since: 2020-01-06 }
          - { customer_id: 3, active: true, since: 2023-11-30 }
        server/invoices: [{ amount: 1250.50 }, { amount: 80.10 }, { amount: 19.99 }]
      mails: []

  - name: keeps the old tables, and says so, if the file is damaged
    given:
      files: { desktop/shop.accdb: not a database }
      sql: { server: create table invoices (invoice_id int) }
      rows: { server/invoices: [{ invoice_id: 7 }] }
    expect:
      status: failed
      rows: { server/invoices: [{ invoice_id: 7 }] }
      mails: [{ to: dba@example.com, subject: The Access upgrade failed }]

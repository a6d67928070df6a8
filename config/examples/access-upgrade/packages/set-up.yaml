name: set-up
description: Makes an Access database with invented rows, typed as loosely as such databases are.
steps:
  - name: customers
    flow:
      - read: { connection: samples, file: customers.csv, columns: { Active: string, Since: string } }
      - write: { connection: desktop, file: shop.accdb, table: Customers }
  - name: invoices
    flow:
      - read: { connection: samples, file: invoices.csv, columns: { Invoice Date: timestamp, Amount: double } }
      - write: { connection: desktop, file: shop.accdb, table: Invoices }

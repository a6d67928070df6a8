name: sales-table
description: Copies orders from one database to another.

steps:
  - name: load
    flow:
      - read: { connection: source, table: orders }
      - derive:
          customer: TRIM(customer)
          city: UPPER(city)
          amount: ROUND(quantity * unit_price * (1 - REPLACENULL(discount, 0)), 2)
      - write: { connection: target, table: sales }

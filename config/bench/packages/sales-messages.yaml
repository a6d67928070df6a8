name: sales-messages
description: Loads the file of orders that each message names.

parameters:
  file: { type: file, connection: kit }

triggers:
  - queue: { name: loads, concurrency: 4 }

steps:
  - name: load
    flow:
      - read:
          file: ${file}
          columns:
            order_date: { type: date, format: dd/MM/yyyy }
            ship_date: { type: date, format: dd/MM/yyyy }
            quantity: int
            unit_price: decimal(10,2)
            discount: decimal(4,2)
      - derive:
          customer: TRIM(customer)
          city: UPPER(city)
          amount: ROUND(quantity * unit_price * (1 - REPLACENULL(discount, 0)), 2)
      - write: { connection: target, table: sales, missingColumns: default }

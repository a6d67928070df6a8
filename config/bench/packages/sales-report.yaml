name: sales-report
description: Writes a CSV file's live orders in order, and their totals by category and city.

parameters:
  file: { type: file }
  products: { type: file }

steps:
  - name: report
    flow:
      - read:
          file: ${file}
          columns:
            order_id: long
            order_date: { type: date, format: dd/MM/yyyy }
            ship_date: { type: date, format: dd/MM/yyyy }
            product_id: int
            quantity: int
            unit_price: decimal(10,2)
            discount: decimal(4,2)
      - filter: status != 'CANCELLED'
      - derive:
          customer: TRIM(customer)
          city: UPPER(city)
          amount: ROUND(quantity * unit_price * (1 - REPLACENULL(discount, 0)), 2)
      - name: orders
        lookup:
          file: ${products}
          columns: { product_id: int }
          match: { product_id: product_id }
          take: [category]
          noMatch: keep
      - sort: [order_date, { column: amount, descending: true }, order_id]
      - write: { connection: kit, file: out/sorted.csv }
      - from: orders
        aggregate:
          by: [category, city]
          columns: { orders: count(*), quantity: sum(quantity), amount: sum(amount) }
      - write: { connection: kit, file: out/totals.csv }

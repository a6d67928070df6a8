name: sales-file
description: Loads a CSV file or a workbook of orders, with each product's category.

parameters:
  file: { type: file }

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
      - lookup: { connection: target, table: product, match: { product_id: product_id }, take: [category], noMatch: keep }
      - write: { connection: target, table: sales }

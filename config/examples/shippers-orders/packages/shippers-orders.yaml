name: shippers-orders
description: Counts each shipper's orders, through a script that uses every phase of the pump.
variables:
  summary: string
steps:
  - name: report
    maxErrors: 1 # the table refuses a shipper with no orders
    flow:
      - read:
          connection: sales
          query: |
            select s.name as shipper, s.phone, count(o.id) as orders
            from shippers s left join orders o on o.shipper_id = s.id
            group by s.name, s.phone order by s.name
          columns: { orders: int }
      - script:
          file: shippers-orders.js
          columns: { line: int }
          batchRows: 2
          sets: [summary]
      - write: { connection: warehouse, table: shipper_report, mode: replace }
  - name: note
    sql: { connection: warehouse, run: "insert into pump_log values (:summary)" }

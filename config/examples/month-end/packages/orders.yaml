name: orders
description: Loads a zip of orders and their lines, both or neither, if they agree with its control file.
parameters:
  file: { type: file, connection: inbox }
  department: string
variables:
  period: date
triggers:
  - drop: { connection: inbox, pattern: "orders/{department}/*.zip" }
steps:
  - name: load
    group:
      transaction: true
      steps:
        - name: which
          set:
            period: { file: "${file}", entry: control.csv, cell: A2 }
        - name: orders
          flow:
            - name: rows
              read: { file: "${file}", entry: orders.csv, columns: { order_id: { type: int, unique: true } } }
            - name: control
              read: { file: "${file}", entry: control.csv }
            - from: [rows, control]
              reconcile: { count: orders }
            - write:
                connection: warehouse
                table: orders
                mode: replace
                scope: { department: "${department}", period: "${period}" }
        - name: lines
          flow:
            - name: rows
              read: { file: "${file}", entry: lines.csv, columns: { line: { type: int, uniqueWithin: [order_id] } } }
            - name: control
              read: { file: "${file}", entry: control.csv }
            - from: [rows, control]
              reconcile: { count: lines, sums: [amount] }
            - write:
                connection: warehouse
                table: order_lines
                mode: replace
                scope: { department: "${department}", period: "${period}" }
        - name: whole
          check:
            connection: warehouse
            none: |
              select distinct order_id from order_lines left join orders using (department, period, order_id)
              where department = :department and period = :period and ordered_on is null
            message: Some lines belong to no order

  - name: thank
    mail:
      connection: mail
      to: ${department}@example.com
      subject: Loaded your orders for ${FORMAT(period, 'MMMM yyyy')}
      text: ${load.rowsWritten} orders and lines from ${file}.

  - name: refuse
    after: { load: failure }
    mail:
      connection: mail
      to: ${department}@example.com
      subject: Please mend your orders
      text: ${load.error}
      attach: ${load.report}

name: expenses
description: Loads one department's workbook, in place of any that it has sent for the same period.
parameters:
  file: { type: file, connection: inbox }
  department: string
variables:
  period: date
triggers:
  - drop: { connection: inbox, pattern: "expenses/{department}/*.xlsx" }
steps:
  - name: which
    set:
      period: { file: "${file}", sheet: 1, cell: B2, format: MMMM yyyy }

  - name: load
    flow:
      - name: sent
        read:
          file: ${file}
          sheets: "*"
          sheetColumn: region
          cells: { period: B2 }
          footer: { startsWith: Total }
          columns:
            period: { type: date, format: MMMM yyyy }
            region: { allowed: [North, South], hint: name each sheet North or South }
            centre: { required: true, unique: true, pattern: '[NS]-\d{3}', hint: "give each centre one row, with a code like N-100" }
            manager: { required: true, aliases: [Budget holder] }
      - from: [sent, sent.footer]
        reconcile: { by: [region], sumsExcept: [period, centre, manager] }
      - unpivot: { keep: [period, region, centre, manager], label: month, value: amount }
      - convert:
          month: { type: date, format: MMM yyyy }
          amount: { type: "decimal(12,2)", min: 0 }
      - write:
          connection: warehouse
          table: expenses
          mode: replace
          scope: { department: "${department}", period: "${period}" }
          stamp: true

  - name: thank
    mail:
      connection: mail
      to: ${department}@example.com
      subject: Loaded your expenses for ${FORMAT(period, 'MMMM yyyy')}
      text: ${load.rowsWritten} figures from ${file}.

  - name: refuse
    after: { which: failure, load: failure }
    join: any
    mail:
      connection: mail
      to: ${department}@example.com
      subject: Please mend your expenses
      text: ${COALESCE(which.error, load.error)}
      attach: ${load.report}

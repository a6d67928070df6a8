name: consolidate
description: Builds a period's results once every department has sent its part, and again after each correction.
parameters:
  period: date
variables:
  profit: decimal(14,2)
triggers:
  - gather:
      loads: [expenses, orders]
      sender: department
      period: period
      expect: [sales, shop, support]
      deadline:
        cron: "0 17 5 * *"
        zone: Europe/London
        period: FORMAT(DATEADD('month', -1, due), 'yyyy-MM') + '-01'
        package: chase
steps:
  - name: build
    group:
      transaction: true
      steps:
        - name: centres
          flow:
            - read:
                connection: warehouse
                query: select distinct centre, region, manager, period from expenses where period = :period
            - dimension:
                connection: warehouse
                table: dim_centre
                key: [centre]
                fixed: [region]
                history: [manager]
                effective: period
                validFrom: valid_from
                validTo: valid_to
        - name: results
          flow:
            - read:
                connection: warehouse
                query: |
                  select period, centre, 'expenses' as kind, -amount as amount
                  from expenses where period = :period and month = period
                  union all
                  select period, centre, 'sales', amount
                  from orders join order_lines using (department, period, order_id) where period = :period
                columns: { period: date, amount: "decimal(12,2)" }
            - aggregate: { by: [period, centre, kind], columns: { amount: sum(amount) } }
            - lookup:
                connection: warehouse
                table: dim_centre
                match: { centre: centre }
                asOf: { column: period, from: valid_from, until: valid_to }
                take: [valid_from]
            - select: { rename: { valid_from: centre_from } }
            - write: { connection: warehouse, table: fact_result, mode: replace, scope: { period: "${period}" } }
        - name: total
          set:
            profit: { connection: warehouse, query: "select round(sum(amount), 2) from fact_result where period = :period" }

  - name: tell
    mail:
      connection: mail
      to: finance@example.com
      subject: The results for ${FORMAT(period, 'MMMM yyyy')} are ready
      text: Sales less expenses come to ${FORMAT(profit, '#,##0.00')}.

  - name: alert
    after: { build: failure }
    mail: { connection: mail, to: finance@example.com, subject: The consolidation failed, text: "${build.error}" }

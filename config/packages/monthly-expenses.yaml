name: monthly-expenses
description: Loads a department's expenses workbook when a message names or carries it, or when it is dropped.

parameters:
  file: { type: file, connection: inbox }
  department: { type: string }

triggers:
  - queue: { name: loads.expenses }
  - drop: { connection: drops, pattern: "{department}/*.xlsx" }

steps:
  # A real warehouse has its tables already. This step lets the example run on an empty one.
  - name: prepare
    sql:
      connection: warehouse
      run: |
        create table if not exists cost_centre (centre_id integer primary key, code varchar(10) not null unique);
        insert into cost_centre values (1, 'TRAVEL'), (2, 'OFFICE'), (3, 'EVENTS') on conflict do nothing;

  - name: load
    flow:
      - read:
          file: ${file}
          columns:
            spent_on: { type: date, locale: en-GB }   # any spelling, with the day first
            net: decimal(12,2)
      - derive:
          vendor: UPPER(TRIM(vendor))
          centre: UPPER(TRIM(centre))
          gross: ROUND(net * 1.2, 2)
          department: "@department"
      - lookup: { connection: warehouse, table: cost_centre, match: { centre: code }, take: [centre_id] }
      - select: [department, spent_on, vendor, centre_id, net, gross]
      - write: { connection: warehouse, table: expenses, create: true }

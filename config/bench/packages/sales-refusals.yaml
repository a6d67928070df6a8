name: sales-refusals
description: >-
  Loads a CSV file of orders into a PostgreSQL table that refuses one order in 10,000.
  With refuse=false it refuses none, which gives the time to compare with.

parameters:
  file: { type: file }
  refuse: { type: boolean, default: true }

steps:
  - name: prepare
    sql:
      connection: target
      run: |
        drop table if exists sales_refusals;
        create table sales_refusals (like sales including all, refused boolean check (not refused))
  - name: load
    maxErrors: 100000
    flow:
      - read:
          file: ${file}
          columns:
            order_id: long
            order_date: { type: date, format: dd/MM/yyyy }
            ship_date: { type: date, format: dd/MM/yyyy }
      - derive:
          refused: "@refuse && order_id % 10000 == 0"
      - write: { connection: target, table: sales_refusals, missingColumns: default }

name: set-up
description: Makes the warehouse's tables.
steps:
  - name: tables
    sql: { connection: warehouse, file: tables.sql }

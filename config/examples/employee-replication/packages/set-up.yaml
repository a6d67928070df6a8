name: set-up
description: Makes the example's tables and procedure, with invented rows.
steps:
  - name: headOffice
    sql:
      connection: head-office
      run: |
        create table employee_changes (id int primary key, kind text, code text, role text, office text, salary decimal(12,2));
        insert into employee_changes values
          (1, 'hired', 'E004', 'Analyst', 'LIS', 40000),
          (2, 'changed', 'E001', 'Buyer', 'LIS', 43500),
          (3, 'left', 'E002', null, null, null),
          (4, 'moved', 'E003', null, 'OSL', null),
          (5, 'moved', 'E004', null, 'OSL', null);
  - name: branch
    sql: { connection: branch, file: branch.sql }

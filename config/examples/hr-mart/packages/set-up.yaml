name: set-up
description: Makes the example's tables, with invented rows.
steps:
  - name: publisher
    sql:
      connection: publisher
      run: |
        create table employee (emp_id text primary key, job text, job_level int, hire_date date);
        insert into employee values
          ('P-101', 'Editor', 170, '2015-03-02'), ('P-102', 'Designer', 35, '2021-11-15'),
          ('P-103', 'Rights Manager', 120, '2018-06-01');
  - name: trader
    sql:
      connection: trader
      run: |
        create table staff (id int primary key, title text, hired_on date, reports_to int);
        insert into staff values (1, 'SALES DIRECTOR', '2012-08-14', null), (2, 'sales representative', '2020-01-06', 1);
  - name: warehouse
    sql:
      connection: warehouse
      run: |
        create table employees (
          code text primary key, company text not null, role text not null, hired_on date not null, grade text not null);

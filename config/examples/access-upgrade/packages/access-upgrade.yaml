name: access-upgrade
description: Copies an Access database to a server, with better types. If it fails, the old tables stay as they were.
parameters:
  file: { type: file, connection: desktop, default: shop.accdb }
steps:
  - name: upgrade
    group:
      transaction: true
      steps:
        - name: recreate
          sql:
            connection: server
            run: |
              drop table if exists invoices;
              drop table if exists customers;
              create table customers (
                customer_id int primary key, company_name varchar(60) not null, active boolean not null, since date);
              create table invoices (
                invoice_id int primary key, customer_id int not null references customers,
                invoice_date date not null, amount decimal(12,2) not null);
        - name: customers
          flow:
            - read:
                file: ${file}
                table: Customers
                columns:
                  active: boolean                                 # was Y or N
                  since: { type: date, format: dd/MM/yyyy }       # was text
            - write: { connection: server, table: customers }
        - name: invoices
          flow:
            - read:
                file: ${file}
                table: Invoices
                columns:
                  invoice_date: date                              # was a date and time
                  amount: { type: "decimal(12,2)", round: true }  # was a floating-point number
            - write: { connection: server, table: invoices }
  - name: alert
    after: { upgrade: failure }
    mail:
      connection: mail
      to: dba@example.com
      subject: The Access upgrade failed
      text: ${upgrade.error}
      attach: ${upgrade.report}

name: set-up
description: Makes the example's tables, with invented rows.
steps:
  - name: sales
    sql:
      connection: sales
      run: |
        create table shippers (id int primary key, name text not null, phone text);
        create table orders (id int primary key, shipper_id int references shippers);
        insert into shippers values
          (1, 'Harbour Freightways', '(555) 0101'), (2, 'Meridian Parcels', null),
          (3, 'Tidewater Cargo', '(555) 0103'), (4, 'Valley Couriers', '555 0104');
        insert into orders values (101, 1), (102, 2), (103, 1), (104, 4), (105, 2), (106, 1);
  - name: warehouse
    sql:
      connection: warehouse
      run: |
        create table shipper_report (line int primary key, shipper text not null, orders int check (orders > 0), phone text);
        create table pump_log (summary text not null);

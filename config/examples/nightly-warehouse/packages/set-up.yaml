name: set-up
description: Makes the example's tables, with invented products.
steps:
  - name: tables
    sql:
      connection: warehouse
      run: |
        create table dim_product (product_key int primary key, code text unique, name text, category text);
        insert into dim_product values
          (1, 'TEA', 'Breakfast tea', 'Drinks'), (2, 'MUG', 'Mug', 'China'), (3, 'POT', 'Teapot', 'China');
        create table fact_sales (
          sold_on date not null, store text not null, receipt int not null,
          product_key int not null references dim_product, quantity int not null, amount decimal(12,2) not null);

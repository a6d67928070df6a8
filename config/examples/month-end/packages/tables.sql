create table expenses (
  department text not null, period date not null, region text not null, centre text not null, manager text not null,
  month date not null, amount decimal(12,2) not null, run_id text, source_file text, source_row bigint);
create table orders (
  department text not null, period date not null, order_id int not null, ordered_on date not null, centre text not null);
create table order_lines (
  department text not null, period date not null, order_id int not null, line int not null, product text not null,
  amount decimal(12,2) not null);

-- A centre's version is known by its code and the day on which it begins.
create table dim_centre (
  centre text not null, region text not null, manager text not null, valid_from date not null, valid_to date,
  primary key (centre, valid_from));
create table fact_result (
  period date not null, centre text not null, centre_from date not null, kind text not null,
  amount decimal(12,2) not null, foreign key (centre, centre_from) references dim_centre);

-- As the last month-end left it.
insert into dim_centre values
  ('N-100', 'North', 't.brook', '2026-01-01', null),
  ('S-200', 'South', 'l.marsh', '2026-01-01', null);

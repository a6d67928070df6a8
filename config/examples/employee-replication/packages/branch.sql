create table employees (code text primary key, role text not null, office text not null, salary numeric(12,2) not null);
create table transfers (code text not null, from_office text not null, to_office text not null);
create table replication (last_change int not null);

create procedure transfer(employee text, new_office text) language plpgsql as $$
begin
  insert into transfers select code, office, new_office from employees where code = employee;
  if not found then
    raise exception 'there is no employee %', employee;
  end if;
  update employees set office = new_office where code = employee;
end $$;

insert into employees values
  ('E001', 'Junior Buyer', 'LIS', 38000), ('E002', 'Driver', 'OSL', 35000), ('E003', 'Planner', 'LIS', 47250.50);
insert into replication values (0);

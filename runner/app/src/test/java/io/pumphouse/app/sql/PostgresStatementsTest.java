package io.pumphouse.app.sql;

import io.pumphouse.app.Workshop;
import io.pumphouse.testkit.TestPostgres;
import java.nio.file.Path;

class PostgresStatementsTest extends ProceduresContract {
    @Override
    Workshop open(Path folder) {
        return Workshop.on(TestPostgres.shared().newDatabase(), folder);
    }

    @Override
    String selfCommitting() {
        return "create index concurrently by_n on stock (n)";
    }

    @Override
    String routines() {
        return """
                create procedure restock(item int, inout amount int, out half numeric) language plpgsql as $$
                begin
                  insert into stock values (item, amount);
                  if item = 13 then raise exception 'unlucky'; end if;
                  half := amount / 2.0; amount := amount * 2;
                end $$;
                create procedure put(item int, amount int) language plpgsql as $$
                declare half numeric; begin call restock(item, amount, half); end $$;
                create function twice(n int) returns int return n * 2;
                create function above(least_n int) returns table (id int)
                begin atomic select id from stock where n > least_n; end;
                """;
    }

    @Override
    String readingAbove() {
        return "select * from above(:least)";
    }
}

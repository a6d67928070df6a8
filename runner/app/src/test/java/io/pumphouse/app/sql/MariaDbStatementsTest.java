package io.pumphouse.app.sql;

import io.pumphouse.app.Workshop;
import io.pumphouse.testkit.TestMariaDb;
import java.nio.file.Path;

class MariaDbStatementsTest extends ProceduresContract {
    @Override
    Workshop open(Path folder) {
        return Workshop.on(TestMariaDb.newDatabase(), folder);
    }

    @Override
    String selfCommitting() {
        return "create index by_n on stock (n)";
    }

    @Override
    String routines() {
        return """
                create procedure restock(item int, inout amount int, out half decimal(9,3))
                begin
                  insert into `stock` values (item, amount); # it's undone; :never
                  if item = 13 then signal sqlstate '45000' set message_text = 'it\\'s unlucky; :no'; end if;
                  set half = amount / 2, amount = amount * 2;
                end;
                DELIMITER $$
                create procedure put(item int, amount int)
                begin declare half decimal(9,3); call restock(item, amount, half); end$$
                DELIMITER ;
                create function twice(n int) returns int deterministic return n * 2;
                create procedure above(least_n int) select id from stock where n > least_n;
                """;
    }

    @Override
    String readingAbove() {
        return "call above(:least)";
    }
}

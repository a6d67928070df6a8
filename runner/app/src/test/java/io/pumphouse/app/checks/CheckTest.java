package io.pumphouse.app.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.Workshop;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
    private Workshop shop;

    @BeforeEach
    void open(@TempDir Path folder) {
        shop = Workshop.sqlite(folder);
        shop.database().execute("create table t (id integer, net decimal(9,2))");
    }

    private static String checking(String check) {
        return """
                variables:
                  most: { type: int, value: 5 }
                  unknown: int
                steps:
                  - name: all
                    group:
                      transaction: true
                      steps:
                        - name: fill
                          sql: { connection: warehouse, run: "insert into t values (1, 2), (2, 7), (3, null)" }
                        - name: sure
                          check: %s
                """.formatted(check);
    }

    @Test
    void anExpressionMustBeTrue() {
        assertThat(shop.fails(checking("most > 9")))
                .contains("it is not true that most > 9 (most is 5)", "CHECK_FAILED");
        assertThat(shop.fails(checking("unknown > 9"))).contains("unknown is an empty value");
        assertThat(shop.fails(checking("{ that: most > 9, message: 'Only ${most} came' }")))
                .contains("\"Only 5 came (most is 5)");
        assertThat(shop.fails(checking("most + 1"))).contains("not true or false");
        assertThat(shop.lines("select id from t")).isEmpty();
        shop.succeeds(checking("most == 5"));
    }

    @Test
    void aQuerySeesItsTransactionAndShowsWhatItFound() {
        assertThat(shop.fails(checking("{ connection: warehouse, none: 'select id from t where net > :most' }")))
                .contains("the query should find no rows (id is 2)");
        assertThat(shop.fails(
                        checking("{ connection: warehouse, query: 'select id, net from t', that: 'net < @most' }")))
                .contains("id is 2, net is 7", "id is 3, net is an empty value");
        assertThat(shop.fails(
                        checking("{ connection: warehouse, query: select id from t where id > 9, that: id > 0 }")))
                .contains("the query gave no row");
        assertThat(shop.lines("select id from t")).isEmpty();
        shop.succeeds(checking("{ connection: warehouse, query: select count(*) n from t, that: n == 3 }"));
    }
}

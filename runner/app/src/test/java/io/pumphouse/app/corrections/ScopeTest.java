package io.pumphouse.app.corrections;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A correction takes the place of the whole of what it corrects, or of none of it. */
class ScopeTest {
    @TempDir
    Path folder;

    private static String write(String dept, String period) {
        return "table: sales, mode: replace, scope: { dept: '%s', period: '%s' }".formatted(dept, period);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "postgres"})
    void aRespeltScopeDoesNotDoubleItsRows(String database) {
        Books books = Books.on(database, folder);
        books.sql("create table sales (dept text, period text, n int)");
        books.load("n 1", write("sales", "2026-01"));

        for (String respelt :
                List.of(write("Sales", "2026-01"), write("sales ", "2026/01"), write("sales", "2026-1"))) {
            assertThat(books.shop().fails("steps:\n" + Books.flow(respelt)))
                    .contains("leave the rows of table sales with dept 'sales' and period '2026-01'");
        }
        assertThat(books.refuses("run", "trial", "--dry-run")).contains("AMBIGUOUS_VALUE");

        books.load("n 2", write("sales", "2026-10"));
        books.sql("insert into sales values ('Sales', '2026-01', 0)");
        books.load("n 3", write("Sales", "2026-01"));
        assertThat(books.lines("select * from sales order by n"))
                .containsExactly("sales|2026-01|1", "sales|2026-10|2", "Sales|2026-01|3");
    }

    @Test
    void aForcedRetryDoesNotMixTwoInputs() {
        Books books = Books.on("sqlite", folder);
        books.sql("create table orders (dept text, n int)", "create table lines (dept text, n int)");
        String pack = """
                steps:
                  - { name: orders, flow: [read: a.csv, write: { table: orders, %1$s }] }
                  - { name: lines, flow: [read: b.csv, write: { table: lines, %1$s }] }
                """.formatted("connection: warehouse, mode: replace, scope: { dept: sales }");
        books.shop().beside("a.csv", "n\n1\n");
        books.shop().beside("b.csv", "n\nbad\n");
        String older = books.shop().run(pack).json().get("run").asString();
        books.shop().beside("a.csv", "n\n2\n");
        books.shop().beside("b.csv", "n\n2\n");
        String newer = books.run(pack);
        books.shop().beside("b.csv", "n\n1\n");
        String both = "select n from orders union all select n from lines";

        assertThat(books.refuses("retry", older, "--force")).contains("run " + newer + " has since replaced");
        assertThat(books.lines(both)).containsExactly("2", "2");

        books.does("undo", newer);
        books.does("retry", older);
        assertThat(books.lines(both)).containsExactly("1", "1");
    }
}

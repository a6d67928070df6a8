package io.pumphouse.app.corrections;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.Installation;
import io.pumphouse.engine.config.Configuration;
import io.pumphouse.worker.Retention;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class UndoTest {
    private static final String SALES = "table: sales, mode: replace, missingColumns: default, scope: { dept: sales }";
    private static final String STAMPED = "table: log, stamp: true, create: true";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "postgres", "mariadb", "duckdb"})
    void restoresExactlyTheRowsThatAScopeHeld(String database) {
        Books books = Books.on(database, folder);
        String id = switch (database) {
            case "postgres" -> "int generated always as identity primary key, odd point";
            case "mariadb" -> "int auto_increment primary key, odd bit(3)";
            case "duckdb" -> "int default nextval('ids') primary key, odd int[]";
            default -> "integer primary key autoincrement, odd";
        };
        String odd = switch (database) {
            case "postgres" -> "'(1,2)'";
            case "duckdb" -> "[1, 2]";
            default -> "5";
        };
        if (database.equals("duckdb")) {
            books.sql("create sequence ids");
        }
        books.sql(
                "create table sales (id " + id
                        + ", dept varchar(9) not null, n int, note varchar(9), twice int generated always as (n * 2) "
                        + (database.equals("duckdb") ? "virtual" : "stored") + ")",
                "insert into sales (dept, n, note, odd) values ('sales', 1, '', " + odd
                        + "), ('sales', 1, null, null), ('hr', 9, 'x', null)");
        String all = "select * from sales order by id";
        List<String> byHand = books.lines(all);
        String first = books.load("n 2 3 4", SALES);
        List<String> afterFirst = books.lines(all);
        String second = books.load("n 5", SALES);
        String other = books.load("n 6", SALES.replace("dept: sales", "dept: it"));

        assertThat(books.refuses("undo", first))
                .contains("UNDO_REFUSED", "run " + first + ": run " + second + " has since loaded");
        JsonNode dry = books.does("undo", second, "--dry-run").get("reversals").get(0);
        assertThat(List.of(dry.get("removed").asInt(), dry.get("restored").asInt()))
                .containsExactly(1, 3);
        assertThat(books.lines("select n from sales order by n")).containsExactly("5", "6", "9");

        String undo = books.does("undo", second).get("run").asString();
        books.does("undo", other);
        assertThat(books.lines(all)).isEqualTo(afterFirst);
        assertThat(books.refuses("undo", second)).contains("run " + undo + " has already undone it");
        assertThat(books.refuses("undo", undo)).contains("is an undo itself");
        assertThat(books.does("runs", second).get("undoneBy").asString()).isEqualTo(undo);

        books.sql("insert into sales (dept, n) values ('sales', 7)");
        assertThat(books.refuses("undo", first)).contains("numbered 3 after it, and now number 4");
        books.sql("delete from sales where n = 7", "alter table sales add extra int");
        assertThat(books.refuses("undo", first)).contains("the columns of table sales have changed");
        books.sql("alter table sales drop extra");
        books.does("undo", first);
        assertThat(books.lines(all)).isEqualTo(byHand);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "postgres", "mariadb", "duckdb"})
    void removesAStampedAppendUntilItExpires(String database) {
        Books books = Books.on(database, folder);
        String first = books.load("n 1 2", STAMPED);
        String second = books.load("n 3", STAMPED);
        assertThat(books.lines("select * from log order by n"))
                .containsExactly("1|" + first + "|in.csv|2", "2|" + first + "|in.csv|3", "3|" + second + "|in.csv|2");
        books.does("undo", first);
        assertThat(books.lines("select n from log")).containsExactly("3");

        String replacing = books.load("n 3", "table: log, stamp: true, mode: replace, scope: { n: 3 }");
        assertThat(books.refuses("undo", second)).contains("numbered 1 after it, and now number 0");
        try (Installation installation =
                new Installation(Configuration.find(books.shop().project().configuration(), null, Map.of()))) {
            new Retention(installation.catalog(), installation.engine().connections())
                    .sweep(Instant.now().plus(Retention.KEPT).plusSeconds(60));
        }
        assertThat(books.refuses("undo", replacing)).contains("has expired");
        String keptIn = books.lines("select max(kept_in) from pumphouse_loads").get(0);
        assertThat(books.lines("select * from " + keptIn)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "postgres", "mariadb", "duckdb"})
    void aRetryNeverOverwritesALaterArrivalUnlessForced(String database) {
        Books books = Books.on(database, folder);
        books.sql("create table sales (part decimal(5,2), n int)");
        books.shop().beside("in.csv", "n\nbad\n");
        String pack = "parameters: { part: string }\nsteps:\n"
                + Books.flow("table: sales, mode: replace, scope: { part: '${part}' }");
        String older = books.shop()
                .command("run", pack, "--set", "part=3")
                .json()
                .get("run")
                .asString();
        books.shop().beside("in.csv", "n\n2\n");
        books.does("run", "trial", "--set", "part=03.0");
        books.shop().beside("in.csv", "n\n1\n");

        assertThat(books.refuses("retry", older)).contains("OVERTAKEN", "retry " + older + " --force");
        assertThat(books.lines("select n from sales")).containsExactly("2");
        books.does("retry", older, "--force");
        assertThat(books.lines("select n from sales")).containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "mariadb"})
    void scopesAreAsEqualAsTheirColumnSays(String database) {
        Books books = Books.on(database, folder);
        books.sql("create table sales (n int, dept varchar(9) collate "
                + (database.equals("sqlite") ? "nocase" : "utf8mb4_general_ci") + ")");
        String first = books.load("n 1", SALES);
        String second = books.load("n 2", SALES.replace("dept: sales", "dept: SALES"));
        assertThat(books.refuses("undo", first)).contains("run " + second + " has since loaded");
    }

    @Test
    void refusesWhatItCannotTakeBack() {
        Books books = Books.on("sqlite", folder);
        String plain = books.load("n 1", "table: plain, create: true");
        assertThat(books.refuses("undo", plain)).contains("with no 'stamp'");
        String appended = books.load("n 1", STAMPED);
        String upserted = books.load("n 1", "table: log, mode: upsert, key: [n], missingColumns: default");
        assertThat(books.refuses("undo", upserted)).contains("upserted table log");
        assertThat(books.refuses("undo", appended)).contains("run " + upserted + " has since upserted");
        assertThat(books.lines("select n from log")).containsExactly("1");

        String mixed = books.run("steps:\n" + Books.flow(STAMPED.replace("log", "more"))
                + "  - { name: audit, sql: { connection: warehouse, run: insert into plain values (2) } }\n");
        assertThat(books.refuses("undo", mixed)).contains("whose effect is unknown", "--leave audit");
        books.does("undo", mixed, "--leave", "audit");
        assertThat(books.lines("select n from more union all select n from plain"))
                .containsExactly("1", "2");
    }

    @Test
    void takesBackTheRoundsAndChildrenOfARunThatFailedAndThenRefusesItsRetry() {
        Books books = Books.on("sqlite", folder);
        books.shop().beside("in.csv", "n\n1\n");
        books.shop().beside("child.yaml", "name: child\nsteps:\n" + Books.flow(STAMPED));
        String failed =
                books.shop().run("""
                steps:
                  - name: twice
                    foreach:
                      items: [a, b]
                      as: item
                      transaction: true
                      steps:
                        - { name: round, flow: [read: in.csv, write: { connection: warehouse, %s }] }
                  - { name: call, package: child }
                  - { name: last, flow: [read: absent.csv, write: { connection: warehouse, table: log }] }
                """.formatted(STAMPED)).json().get("run").asString();
        assertThat(books.lines("select n from log")).hasSize(3);
        books.does("undo", failed);
        assertThat(books.lines("select n from log")).isEmpty();
        assertThat(books.refuses("retry", failed, "--force")).contains("undoes what it had loaded");
    }

    @Test
    void stampsTheColumnsThatItIsToldAndSaysWhenItCannot() {
        Books books = Books.on("sqlite", folder);
        books.sql("create table t (batch text, n int, tiny varchar(5))");
        String run =
                books.load("other 1", "table: t, mapping: position, missingColumns: default, stamp: { run: batch }");
        assertThat(books.lines("select batch, n from t")).containsExactly(run + "|1");
        books.shop().beside("in.csv", "n\n2\n");
        String write = "table: t, missingColumns: default, ";
        assertThat(books.shop().fails("steps:\n" + Books.flow(write + "stamp: true")))
                .contains("no column 'run_id' for the stamp");
        assertThat(books.shop().fails("steps:\n" + Books.flow(write + "stamp: { run: tiny }")))
                .contains("does not fit column 'tiny'");
        assertThat(books.shop().fails("steps:\n" + Books.flow(write + "stamp: { row: n }")))
                .contains("which the stamp fills");
        books.load("n 2", write + "stamp: true, extraColumns: add");
        assertThat(books.lines("select source_file, source_row from t where n = 2"))
                .containsExactly("in.csv|2");
    }
}

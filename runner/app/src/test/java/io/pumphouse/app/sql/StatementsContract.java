package io.pumphouse.app.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.Cli;
import io.pumphouse.app.Workshop;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What {@code sql} and {@code apply} do on every database. */
abstract class StatementsContract {
    Workshop shop;

    abstract Workshop open(Path folder);

    /** A statement that no transaction can hold there. */
    abstract String selfCommitting();

    /** Whether it can undo one statement and go on. */
    boolean hasSavepoints() {
        return true;
    }

    @BeforeEach
    final void createTables(@TempDir Path folder) {
        shop = open(folder);
        shop.database().execute("create table stock (id int primary key, n int check (n >= 0))");
        shop.database().execute("create table kept (v varchar(100))");
    }

    /** Runs one sql step, which starts on line 5, and keeps what {@code shown} then gives. */
    static String pack(String settings, String shown) {
        return """
                variables: { a: { type: int, value: 5 }, b: int, d: "decimal(12,2)", all: rowset, shown: string }
                steps:
                  - name: first
                    sql:
                %s      connection: warehouse
                  - name: show
                    script: { sets: [shown], run: "let { a, b, d, all, first } = variables; variables.shown = String(%s)" }
                  - name: keep
                    sql: { connection: warehouse, run: "insert into kept values (:shown)" }
                """.formatted(settings.indent(6), shown);
    }

    final String shown(String settings, String expression) {
        shop.database().execute("delete from kept");
        shop.succeeds(pack(settings, expression));
        return shop.lines("select v from kept").get(0);
    }

    @Test
    final void runsAFileWithBatchesAndTakesResults() {
        shop.beside(
                "fill.sql",
                "\uFEFFinsert into stock values (1, :a);\r\nGO\r\nupdate stock set n = n + 1\r\nGO 3\r\ninsert into stock values (2, 0); select max(n) from stock");

        assertThat(shown("file: fill.sql\nvalue: b", "[b, first.rowsAffected]")).isEqualTo("8,5");
        assertThat(shown(
                        "run: select id, n * 1.25 as Share from stock where id = 1\nrow: { a: id, d: share }",
                        "[a, d]"))
                .isEqualTo("1,10");
        assertThat(shown("run: select id, n from stock order by id\nrows: all", "all.map(row => row.n)"))
                .isEqualTo("8,0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            select n from stock where id = 3 | gives no row
            select n from stock              | gives several rows
            select id, n from stock          | gives 2 columns
            select 1.5                       | 'b' cannot take this value
            delete from stock where id = 3   | gives no result
            select missing from stock        | trial.yaml:7:8, statement 2
            """)
    final void aBadResultUndoesTheScript(String last, String message) {
        assertThat(shop.fails(
                        pack("run: |\n  insert into stock values (1, 1), (2, 2);\n  " + last + "\nvalue: b", "b")))
                .contains(message);
        assertThat(shop.lines("select id from stock")).isEmpty();
    }

    @Test
    final void runsSelfCommittingSqlOutsideATransaction() {
        shop.succeeds(pack("run: " + selfCommitting(), "a"));

        assertThat(shop.fails(pack("run: delete from stock; " + selfCommitting(), "a")))
                .contains("cannot be part of a transaction");
        assertThat(shop.fails(pack("transaction: false\nrun: begin; delete from stock", "a")))
                .contains("never committed");
        shop.fails(pack(
                "transaction: false\nrun: begin; insert into stock values (1, 1); commit; begin; insert into stock values (2, 2); oops; commit",
                "a"));
        assertThat(shop.lines("select id from stock")).containsExactly("1");
    }

    @Test
    final void validateAsksTheDatabaseAndChangesNothing() {
        Cli good = shop.command(
                "validate",
                pack("run: insert into stock values (1, :a); create temporary table t (a int); select a from t", "a"),
                "--connect");
        Cli bad = shop.command("validate", pack("run: update stock set missing = :a", "a"), "--connect");

        assertThat(good.exit()).as(good.out()).isZero();
        assertThat(bad.out()).contains("missing", "trial.yaml:5");
        assertThat(shop.lines("select id from stock")).isEmpty();
    }

    static String applying(int maxErrors, String more) {
        return """
                steps:
                  - name: load
                    maxErrors: %d
                    flow:
                      - read: { file: in.csv, columns: { id: int, n: int } }
                      - apply:
                          connection: warehouse
                          choose: op
                          statements:
                            add: insert into stock values (:id, :n)
                            change: update stock set n = n + :N where id = :id
                            drop: delete from stock where id = :id
                %s""".formatted(maxErrors, more.indent(10));
    }

    @Test
    final void appliesRowsInOrderAndRejectsOnlyTheRefused() {
        if (!hasSavepoints()) {
            shop.beside("in.csv", "op,id,n\nadd,1,1\nchange,1,-5\n");
            assertThat(shop.fails(applying(5, ""))).contains("in.csv, row 3");
            return;
        }
        Random random = new Random(6);
        Map<Integer, Integer> model = new TreeMap<>();
        StringBuilder csv = new StringBuilder("op,id,n\n");
        int refused = 0;
        String op = "add";
        for (int row = 0; row < 2500; row++) {
            op = random.nextInt(10) == 0 ? List.of("add", "change", "drop").get(random.nextInt(3)) : op;
            int id = random.nextInt(40);
            while (row % 50 != 0 && op.equals("add") && model.containsKey(id)) {
                id++;
            }
            int n = random.nextInt(100) - 2;
            csv.append(op).append(',').append(id).append(',').append(n).append('\n');
            if (op.equals("drop")) {
                model.remove(id);
            } else if (op.equals("add") == model.containsKey(id) || model.getOrDefault(id, 0) + n < 0) {
                refused++;
            } else {
                model.merge(id, n, Integer::sum);
            }
        }
        shop.beside("in.csv", csv.toString());

        JsonNode step = shop.succeeds(applying(refused, "")).get(0);

        assertThat(step.get("rowsRejected").asInt()).isEqualTo(refused);
        assertThat(step.get("rowsWritten").asInt()).isEqualTo(2500 - refused);
        assertThat(shop.lines("select id, n from stock order by id"))
                .isEqualTo(model.entrySet().stream()
                        .map(row -> row.getKey() + "|" + row.getValue())
                        .toList());
    }

    @Test
    final void applyNamesTheRowAndUndoesTheOthers() {
        shop.beside("in.csv", "op,id,n\nadd,1,1\nadd,1,2\n");
        assertThat(shop.fails(applying(0, ""))).contains("in.csv, row 3: the database refused the row");
        shop.beside("in.csv", "op,id,n\nadd,1,1\nAdd,2,2\n");
        assertThat(shop.fails(applying(0, ""))).contains("'choose' gives 'Add'");
        assertThat(shop.lines("select id from stock")).isEmpty();

        shop.beside("in.csv", "op,id,n\nadd,1,1\nchange,2,2\n");
        assertThat(shop.succeeds(applying(0, "noMatch: ignore"))
                        .get(0)
                        .get("rowsWritten")
                        .asInt())
                .isOne();
    }

    @Test
    final void aLoadThatMayRejectNothingStillNamesEveryRefusedRow() {
        shop.database()
                .execute(
                        "insert into stock values (1, 1); create table moves (id int primary key, item int, foreign key (item) references stock (id))");
        shop.beside("in.csv", "id,item\n1,1\n2,7\n3,1\nx,1\n1,1\n");
        assertThat(shop.fails("""
        steps:
          - name: load
            flow:
              - read: { file: in.csv }
              - write: { connection: warehouse, table: moves }
        """)).contains("in.csv, row 3", "the first of 3 problems in 3 rows)");
        assertThat(shop.lines("select id from moves")).isEmpty();
    }

    @Test
    final void applyTakesUndeclaredColumnsOnlyWhereTheyCannotBeMisread() {
        shop.database().execute("create table visits (id int, seen date, paid decimal(9,2), code varchar(9))");
        String pack = """
        steps:
          - name: load
            flow:
              - read: { file: in.csv }
              - apply: { connection: warehouse, run: "insert into visits values (:id, :seen, :paid, :code)" }
        """;
        shop.beside("in.csv", "id,seen,paid,code\n1,2024-06-05,1.25,007\n2,,,x\n");
        shop.succeeds(pack);
        shop.beside("in.csv", "id,seen,paid,code\n3,05/06/2024,1.25,007\n");

        assertThat(shop.fails(pack)).contains("row 2", "could misread '05/06/2024'", "declare 'seen' as date");
        assertThat(shop.lines("select * from visits order by id"))
                .containsExactly("1|2024-06-05|1.25|007", "2|null|null|x");
    }

    @Test
    final void aScriptsLookupChangesRowsInTheStepsTransaction() {
        String pack = """
        steps:
          - name: load
            flow:
              - read: { file: in.csv, columns: { v: int } }
              - script:
                  lookups:
                    find: { connection: warehouse, query: "select n from stock where id = :id" }
                    add: { connection: warehouse, query: "insert into stock values (:id, 0)", changes: true }
                  run: |
                    function transform(source) {
                      if (lookups.find(source.v) === null) lookups.add(source.v);
                      if (source.v === 9) fail("nine");
                    }
              - write: { file: out.csv }
        """;
        shop.beside("in.csv", "v\n1\n2\n1\n");
        shop.succeeds(pack);
        shop.beside("in.csv", "v\n3\n9\n");

        assertThat(shop.fails(pack)).contains("nine");
        assertThat(shop.lines("select id from stock order by id")).containsExactly("1", "2");
    }
}

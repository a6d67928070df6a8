package io.pumphouse.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.testkit.TestMariaDb;
import io.pumphouse.testkit.TestPostgres;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DryRunTest {
    private static final String LOAD = """
            variables: { seen: long }
            steps:
              - name: load
                maxErrors: 2
                flow:
                  - read: { file: in.csv }
                  - write: { connection: warehouse, table: t, mode: replace }
              - name: broken
                optional: true
                sql: { connection: warehouse, run: "delete from t; insert into t values (-1)" }
              - name: each
                after: { broken: failure }
                foreach:
                  connection: warehouse
                  query: select id from t
                  parallel: 2
                  steps: [{ name: call, package: { name: child, with: { id: "${item}" } } }]
              - name: export
                after: each
                flow: [{ read: { connection: warehouse, table: u } }, { write: { file: out/u.csv } }]
              - name: again
                after: export
                flow: [{ read: { file: out/u.csv } }, { write: { connection: warehouse, table: u } }]
              - { name: count, after: again, sql: { connection: warehouse, run: select count(*) from u, value: seen } }
              - { name: tell, after: count, send: { queue: next, variables: { seen: "${seen}" } } }
              - { name: program, after: tell, process: [touch, touched] }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "postgres", "mariadb"})
    void reportsWhatWouldChangeAndLeavesNothing(String make) {
        Workshop workshop = workshop(make);
        workshop.database().execute("create table t (id int check (id > 0))");
        workshop.database().execute("create table u (id int)");
        workshop.database().execute("insert into t values (7), (8), (9)");
        workshop.beside("in.csv", "id\n1\nx\n-5\n2\n");
        workshop.beside("child.yaml", """
                name: child
                parameters: { id: int }
                steps: [{ name: add, sql: { connection: warehouse, run: "insert into u values (:id)" } }]
                """);

        Cli result = workshop.command("run", LOAD, "--dry-run");

        assertThat(result.exit()).as(result.out() + result.err()).isZero();
        assertThat(tables(result)).containsExactly("t +2 -3 x2", "u +4 -0 x0");
        assertThat(result.json().at("/files/0/path").asString()).endsWith("packages/out/u.csv");
        assertThat(result.json().at("/acts/0/details/variables.seen").asString())
                .isEqualTo("4");
        assertThat(result.json().at("/acts/1/details/run").asString()).isEqualTo("touch touched");
        assertThat(workshop.lines("select id from t union all select id from u"))
                .containsExactlyInAnyOrder("7", "8", "9");
        assertThat(workshop.project()
                        .run("sql", "warehouse", "select * from pumphouse_receipts")
                        .exit())
                .isOne();
        assertThat(folder.resolve("packages").toFile().list())
                .containsExactlyInAnyOrder("in.csv", "child.yaml", "trial.yaml");
        assertThat(folder.resolve("data")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"sqlite, 0", "postgres, 0", "mariadb, 3"})
    void leavesNoTable(String make, int exit) {
        Workshop workshop = workshop(make);
        workshop.beside("in.csv", "id\n1\n");

        Cli result = workshop.command(
                "run",
                "steps: [{ name: load, flow: [read: { file: in.csv }, write: { connection: warehouse, table: made, create: true }] }]\n",
                "--dry-run");

        assertThat(result.exit()).as(result.out() + result.err()).isEqualTo(exit);
        assertThat(tables(result)).hasSize(exit == 0 ? 1 : 0);
        assertThat(folder.resolve("warehouse.db")).doesNotExist();
        assertThat(workshop.project()
                        .run("sql", "warehouse", "select * from made")
                        .exit())
                .isOne();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            sqlite   | sql: { connection: warehouse, run: delete from t, transaction: false } | may read what 'first' would have changed
            sqlite   | process: [unzip, in.zip]                                               | may read what 'first' would have changed
            sqlite   | receive: { queue: in }                                                 | may need the results of 'first'
            postgres | sql: { connection: warehouse, run: "select setval('s', 9)" }           | no rollback takes back
            mariadb  | sql: { connection: warehouse, run: call tidy() }                       | may commit by itself
            mariadb  | sql: { connection: warehouse, run: delete from old }                   | cannot roll back
            """)
    void stopsShortWithoutRunningAFailureBranch(String make, String first, String reason) {
        Workshop workshop = workshop(make);
        workshop.database().execute("create table t (id int)");
        workshop.database().execute("insert into t values (1)");
        if (make.equals("mariadb")) {
            workshop.database().execute("create table old (id int) engine=MyISAM");
        }

        Cli result = workshop.command("run", """
                steps:
                  - { name: first, %s }
                  - { name: second, sql: { connection: warehouse, run: delete from t } }
                  - { name: alarm, after: { first: failure, second: failure }, join: any, send: { queue: alarms, text: x } }
                """.formatted(first), "--dry-run");

        assertThat(result.exit()).as(result.out() + result.err()).isEqualTo(3);
        assertThat(result.json().get("stoppedShort").asString()).contains(reason);
        assertThat(result.out()).doesNotContain("alarms");
        assertThat(workshop.lines("select id from t")).containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "postgres", "mariadb"})
    void aDryCorrectionIsNoNewerLoad(String make) {
        Workshop workshop = workshop(make);
        workshop.database().execute("create table t (part varchar(9), id int)");
        workshop.database().execute("insert into t values ('a', 7), ('b', 8)");
        workshop.beside("in.csv", "id\n1\n2\n");
        String load = "steps: [{ name: load, flow: [read: { file: in.csv },"
                + " write: { connection: warehouse, table: t, mode: replace, scope: { part: a } }] }]\n";
        String first = workshop.run(load).json().get("run").asString();

        Cli result = workshop.command("run", load, "--dry-run");

        assertThat(tables(result)).as(result.err()).containsExactly("t +2 -2 x0");
        assertThat(workshop.project().run("runs", "--json").json().get("runs")).hasSize(1);
        assertThat(workshop.project().run("undo", first).exit()).isZero();
        assertThat(workshop.lines("select * from t order by id")).containsExactly("a|7", "b|8");
    }

    @Test
    void findsWhatOnlyTheCommitWouldRefuse() {
        Workshop workshop = workshop("postgres");
        workshop.database().execute("create table t (id int unique deferrable initially deferred)");

        Cli result = workshop.command(
                "run",
                "steps: [{ name: add, sql: { connection: warehouse, run: 'insert into t values (1), (1)' } }]\n",
                "--dry-run");

        assertThat(result.exit()).isOne();
        assertThat(tables(result)).isEmpty();
    }

    private Workshop workshop(String make) {
        return switch (make) {
            case "postgres" -> Workshop.on(TestPostgres.shared().newDatabase(), folder);
            case "mariadb" -> Workshop.on(TestMariaDb.newDatabase(), folder);
            default -> Workshop.sqlite(folder);
        };
    }

    private static List<String> tables(Cli result) {
        return result.json()
                .get("tables")
                .valueStream()
                .map(table -> table.get("table").asString() + " +" + table.get("rowsWritten") + " -"
                        + table.get("rowsDeleted") + " x" + table.get("rowsRejected"))
                .toList();
    }
}

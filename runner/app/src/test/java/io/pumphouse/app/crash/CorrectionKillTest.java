package io.pumphouse.app.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.WorkerProcess;
import io.pumphouse.routes.OutgoingMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** SIGKILL around a scoped replace, an increment and an undo. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CorrectionKillTest {
    private Site site;

    @BeforeAll
    void open(@TempDir Path folder) throws IOException {
        site = new Site(folder, Site.Layout.SHARED);
        site.warehouse.execute(
                "create table sales (dept text, n int); create table source (id int); create table copied (id int)");
        site.project.write("packages/correct.yaml", """
                name: correct
                parameters: { dept: string, n: int }
                triggers: [{ queue: { name: %s.correct } }]
                steps:
                  - name: load
                    flow:
                      - read: { connection: warehouse, query: "select cast(:n as int) n" }
                      - write: { connection: warehouse, table: sales, mode: replace, scope: { dept: "${dept}" } }
                """.formatted(site.name));
        site.project.write("packages/sync.yaml", """
                name: sync
                triggers: [{ queue: { name: %s.sync } }]
                steps:
                  - name: load
                    flow:
                      - read: { connection: warehouse, table: source, incremental: { column: id, key: id } }
                      - write: { connection: warehouse, table: copied }
                """.formatted(site.name));
        site.configure();
    }

    @AfterAll
    void close() {
        if (site != null) {
            site.close();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"BEFORE_COMMIT", "AFTER_COMMIT"})
    void aScopeIsReplacedOnceAndItsUndoHappensOnce(Boundary boundary) throws Exception {
        String dept = boundary.name();
        site.warehouse.execute("insert into sales values ('%1$s', 1), ('%1$s', 2)".formatted(dept));
        site.hold(boundary, () -> correct(dept, 3)).kill();
        String run = awaitEnd("input like '%" + dept + "%'", "succeeded");
        assertThat(rows(dept)).containsExactly("3");

        killUndo(run, boundary);
        assertThat(rows(dept)).isEqualTo(boundary == Boundary.AFTER_COMMIT ? List.of("1", "2") : List.of("3"));
        assertThat(site.project.run("undo", run).exit()).isZero();
        assertThat(rows(dept)).containsExactly("1", "2");
        assertThat(site.catalog.column("select status from pumphouse_runs where subject = 'undo " + run + "'"))
                .containsExactly("succeeded");
    }

    @Test
    void aMessageThatComesBackAfterALaterCorrectionChangesNothing() throws Exception {
        site.hold(Boundary.BEFORE_RECEIPT, () -> correct("late", 1)).kill();
        assertThat(site.project
                        .run("run", "correct", "--set", "dept=late", "--set", "n=2")
                        .exit())
                .isZero();
        awaitEnd("error_code = 'OVERTAKEN'", "failed");
        assertThat(rows("late")).containsExactly("2");
    }

    @ParameterizedTest
    @EnumSource(names = {"BEFORE_COMMIT", "AFTER_COMMIT"})
    void anIncrementLoadsOnce(Boundary boundary) throws Exception {
        site.warehouse.execute(
                "insert into source select (select count(*) from source) + n from generate_series(1, 100) n");
        site.hold(boundary, () -> site.send(site.name + ".sync", new OutgoingMessage(Map.of(), null, boundary.name())))
                .kill();
        // A rival finds the watermark just where the rows are.
        assertThat(site.project.run("run", "sync").exit()).isZero();
        awaitEnd("run_key like '%" + boundary + "'", "succeeded");
        assertThat(site.warehouse.column("select id from copied order by id"))
                .isEqualTo(site.warehouse.column("select id from source order by id"));
    }

    private void correct(String dept, int number) {
        site.send(site.name + ".correct", new OutgoingMessage(Map.of("dept", dept, "n", "" + number), null, null));
    }

    private List<String> rows(String dept) {
        return site.warehouse.column("select n from sales where dept = '" + dept + "' order by n");
    }

    /** Starts a worker, and returns the id of the one run that meets the condition once it has this status. */
    private String awaitEnd(String condition, String status) throws Exception {
        site.workers(1);
        Patience.waitFor("the run to end")
                .untilAsserted(
                        () -> assertThat(site.catalog.column("select status from pumphouse_runs where " + condition))
                                .as(site::logs)
                                .containsExactly(status));
        return site.catalog
                .column("select id from pumphouse_runs where " + condition)
                .get(0);
    }

    private void killUndo(String run, Boundary boundary) throws Exception {
        Debugger debugger = new Debugger();
        Process undo = WorkerProcess.command(
                        List.of(debugger.jvmOption().replace("suspend=n", "suspend=y")),
                        "undo",
                        run,
                        "--config",
                        site.project.configuration().toString())
                .start();
        try {
            // The lock keeps the process suspended until the breakpoint is asked for.
            synchronized (debugger) {
                debugger.attach();
                debugger.arm(boundary);
            }
            Patience.waitFor("the undo to reach " + boundary).until(debugger::isHolding);
        } finally {
            undo.destroyForcibly().onExit().join();
        }
    }
}

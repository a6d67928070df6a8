package io.pumphouse.app.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.routes.OutgoingMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** SIGKILL inside a loop, inside a transaction, between parallel branches and in a round of a loop that is spread. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ControlFlowKillTest {
    private static final String PACKAGE = """
            name: flow
            parameters: { tag: string }
            variables: { total: { type: int, value: 0 } }
            triggers: [queue: %s]
            steps:
              - name: loop
                foreach:
                  connection: warehouse
                  query: select 1 + count(*) as n from marks where tag = :tag union all select 2
                  columns: { n: int }
                  steps:
                    - { name: add, set: { total: total + item } }
                    - { name: mark, MARK('loop ' || :total) }
              - name: together
                group:
                  transaction: true
                  steps:
                    - { name: add, set: { total: total * 10 } }
                    - { name: first, MARK('first') }
                    - { name: second, MARK('second') }
              - { name: left, MARK('left') }
              - { name: right, after: together, MARK('right') }
              - name: spread
                after: [left, right]
                foreach: { items: [a, b], spread: true, parallel: 1, steps: [{ name: mark, MARK(:item || :total) }] }
            """.replaceAll(
                    "MARK\\((.*?)\\)", "sql: { connection: warehouse, run: \"insert into marks values (:tag, $1)\" }");

    private Site site;
    private String queue;

    @BeforeAll
    void open(@TempDir Path folder) throws IOException {
        site = new Site(folder, Site.Layout.SHARED);
        queue = site.name + ".flow";
        site.warehouse.execute("create table marks (tag text, mark text)");
        site.project.write("packages/flow.yaml", PACKAGE.formatted(queue));
    }

    @AfterAll
    void close() {
        if (site != null) {
            site.close();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "AFTER_COMMIT_IN_A_LOOP, 1, 1",
        "INSIDE_A_TRANSACTION, 2, 2",
        "BETWEEN_PARALLEL_BRANCHES, 5, 6",
        "IN_A_SPREAD_ROUND, 7, 7"
    })
    void everyStepActsOnce(Boundary boundary, int fewest, int most) throws Exception {
        String marks = "select mark from marks where tag = '" + boundary + "'";
        Victim victim = site.hold(
                boundary, () -> site.send(queue, new OutgoingMessage(Map.of("tag", boundary.name()), null, null)));
        victim.kill();
        assertThat(site.warehouse.column(marks)).hasSizeBetween(fewest, most);

        site.workers(1);
        Patience.waitFor("the run to end")
                .untilAsserted(() -> assertThat(site.catalog.column("select status from pumphouse_runs"))
                        .as(site::logs)
                        .containsOnly("succeeded"));

        assertThat(site.warehouse.column(marks))
                .containsExactlyInAnyOrder("loop 1", "loop 3", "first", "second", "left", "right", "a30", "b30");
    }
}

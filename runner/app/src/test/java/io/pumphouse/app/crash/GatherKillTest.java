package io.pumphouse.app.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.routes.QueueInspector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** SIGKILL around a gather's message and its run, with two workers and loads from the command line. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class GatherKillTest {
    private Site site;

    @BeforeAll
    void open(@TempDir Path folder) throws IOException {
        site = new Site(folder, Site.Layout.SHARED);
        site.warehouse.execute("create table marks (period text, mark text)");
        site.project.write("packages/part.yaml", """
                name: part
                parameters: { department: string, period: string }
                variables: { done: int }
                steps: [{ name: finish, set: { done: 1 } }]
                """);
        site.project.write("packages/chase.yaml", """
                name: chase
                parameters: { period: string, missing: string }
                steps: [{ name: mark, sql: { connection: warehouse, run: "insert into marks values (:period, :missing)" } }]
                """);
        writeGather("");
    }

    @AfterAll
    void close() {
        if (site != null) {
            site.close();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"BETWEEN_GATHER_AND_NOTE", "AFTER_COMMIT"})
    void aCompletePeriodRunsOnce(Boundary boundary) throws Exception {
        site.workers(2);
        load("sales", boundary.name());
        site.hold(boundary, () -> load("hr", boundary.name())).kill();
        site.workers(1).stream().filter(other -> other.debugger().isHolding()).forEach(Victim::release);

        assertMarkedOnce(boundary.name(), "whole");
    }

    @Test
    void aDeadlineRunsOnce() throws Exception {
        site.workers(2);
        // As if the deadline had passed twice while no worker ran.
        String cron = "0 " + LocalTime.now(ZoneOffset.UTC).plusHours(12).getHour() + " * * *";
        site.catalog.execute(
                "insert into pumphouse_trigger_notes values ('pumphouse.gather.%s-whole.part', 'settled %s UTC', '%s')"
                        .formatted(site.name, cron, Instant.now().minus(Duration.ofDays(2))));
        Victim victim = site.hold(
                Boundary.AFTER_COMMIT,
                () -> writeGather(", deadline: { cron: '" + cron + "', period: \"'due'\", package: chase }"));
        victim.kill();

        assertMarkedOnce("due", "sales, hr");
    }

    private void writeGather(String deadline) {
        try {
            site.project.write("packages/whole.yaml", """
                    name: %s-whole
                    parameters: { period: string }
                    triggers: [{ gather: { loads: part, sender: department, period: period, expect: [sales, hr]%s } }]
                    steps: [{ name: mark, sql: { connection: warehouse, run: "insert into marks values (:period, 'whole')" } }]
                    """.formatted(site.name, deadline));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void load(String department, String period) {
        assertThat(site.project
                        .run("run", "part", "--set", "department=" + department, "--set", "period=" + period)
                        .exit())
                .isZero();
    }

    private void assertMarkedOnce(String period, String mark) {
        Patience.waitFor("the run to end").untilAsserted(() -> {
            assertThat(site.catalog.column(
                            "select status from pumphouse_runs where subject like '%gather part " + period + "'"))
                    .as(site::logs)
                    .containsExactly("succeeded");
            try (QueueInspector inspector = new QueueInspector(site.broker())) {
                assertThat(inspector.depth("pumphouse.gather." + site.name + "-whole.part"))
                        .isZero();
            }
        });
        assertThat(site.warehouse.column("select mark from marks where period = '" + period + "'"))
                .containsExactly(mark);
    }
}

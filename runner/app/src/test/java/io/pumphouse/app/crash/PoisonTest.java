package io.pumphouse.app.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.WorkerProcess;
import io.pumphouse.routes.OutgoingMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PoisonTest {
    /** One value that is larger than the heap, in a JVM that is set to exit when memory runs out. */
    private static final String POISON = """
            name: poison
            triggers: [queue: poison]
            steps:
              - name: gorge
                sql: { connection: warehouse, run: "select repeat('x', 120000000)" }
            """;

    @ParameterizedTest
    @EnumSource(names = {"SHARED", "EMBEDDED"})
    void aPackageThatKillsItsWorkerIsSetAsideAfterThreeDeathsAloneAndItsNeighboursLoadOnce(
            Site.Layout layout, @TempDir Path folder) throws Exception {
        try (Site site = new Site(folder, layout)) {
            site.project.write("packages/poison.yaml", POISON);
            WorkerProcess worker = launch(site).awaitReady();
            site.ask(site.ordered, site.byPath("earlier", 10));
            try (Connection gate = site.warehouse.connect();
                    Statement statement = gate.createStatement()) {
                statement.execute("begin; lock table loaded");
                site.send("neighbour");
                site.send(site.parallel, site.asBody("another", 10));
                site.send(site.ordered, site.byPath("queued", 10));
                Patience.waitFor("the neighbours to start").until(() -> site.sessions("wait_event_type = 'Lock'") == 2);
                site.send("poison", new OutgoingMessage(Map.of(), null, null));
                Patience.waitFor("the death in company")
                        .until(() -> !worker.process().isAlive());
            }

            int deaths = 0;
            while (dies(site, launch(site))) {
                assertThat(++deaths).isLessThanOrEqualTo(3);
            }
            assertThat(deaths).isEqualTo(3);
            site.assertEachLoadedOnce();
            Patience.waitFor("the failed copy")
                    .untilAsserted(() -> assertThat(
                                    site.project.run("failed", "--json").out())
                            .contains("SET_ASIDE", "died 3 times"));
        }
    }

    private static WorkerProcess launch(Site site) throws IOException {
        return site.launch("-Xmx96m", "-XX:+ExitOnOutOfMemoryError");
    }

    private static boolean dies(Site site, WorkerProcess worker) {
        Patience.waitFor("a death or a verdict")
                .until(() -> !worker.process().isAlive()
                        || (site.runs("failed") > 0 && worker.output().startsWith("ready")));
        return !worker.process().isAlive();
    }
}

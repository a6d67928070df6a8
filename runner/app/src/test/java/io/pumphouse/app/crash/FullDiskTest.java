package io.pumphouse.app.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FullDiskTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @EnumSource(names = {"OWN_CATALOG", "EMBEDDED"})
    void aFullDataFolderHoldsMessagesBackUntilThereIsRoom(Site.Layout layout) throws Exception {
        try (SmallDisk disk = new SmallDisk(folder.resolve("data"));
                Site site = new Site(folder, layout)) {
            Victim worker = site.hold(Boundary.AFTER_COMMIT, () -> site.send("unrecorded"));
            disk.fill(worker);
            site.hold(Boundary.WAITING_OUT_AN_OUTAGE, worker::release);
            assertThat(site.queued()).isOne();
            disk.free(worker);
            worker.release();
            site.assertEachLoadedOnce();

            site.hold(Boundary.BEFORE_SPOOL, () -> site.send(site.ordered, site.asBody("unspooled", Site.ROWS)));
            disk.fill(worker);
            site.hold(Boundary.WAITING_OUT_AN_OUTAGE, worker::release);
            assertThat(site.rowsOf("unspooled")).isZero();
            disk.free(worker);
            worker.release();
            site.assertEachLoadedOnce();
        }
    }

    @Test
    void anOutputFileThatDoesNotFitFailsItsStepWholeAndARetryCompletesIt() throws Exception {
        try (SmallDisk disk = new SmallDisk(folder.resolve("out"));
                Site site = new Site(folder, Site.Layout.SHARED)) {
            Path load = folder.resolve("packages/load.yaml");
            Files.writeString(
                    load,
                    Files.readString(load)
                            .replace("- derive:", "- name: tagged\n        derive:")
                            .replace(
                                    "table: loaded }",
                                    "table: loaded }\n      - { from: tagged, write: { file: ../out/copy.csv } }"));
            Path copy = site.project.write("out/copy.csv", "yesterday\n");
            Victim worker = site.workers(1).get(0);
            site.hold(Boundary.BEFORE_RECEIPT, () -> site.send("copied"));
            disk.fill(worker);
            worker.release();
            site.awaitRest();
            disk.free(worker);

            List<String> run = site.catalog
                    .rows("select id, status, error_message from pumphouse_runs")
                    .get(0);
            assertThat(run.get(1)).isEqualTo("failed");
            assertThat(run.get(2)).contains("copy.csv").doesNotContain("Exception");
            assertThat(site.rowsOf("copied")).isZero();
            assertThat(copy).hasContent("yesterday");
            assertThat(copy.getParent().toFile().list()).containsExactly("copy.csv");

            Cli retry = site.project.run("retry", run.get(0));
            assertThat(retry.exit()).as(retry.err()).isZero();
            assertThat(site.ledger.compareWith(site.warehouse)).isEqualTo(Ledger.Difference.NONE);
            assertThat(Files.readAllLines(copy)).hasSize(Site.ROWS + 1);
        }
    }
}

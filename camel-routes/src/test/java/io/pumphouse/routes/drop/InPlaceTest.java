package io.pumphouse.routes.drop;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.delivery.Feed;
import io.pumphouse.api.delivery.Verdict;
import io.pumphouse.routes.ftp.TestServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class InPlaceTest {
    private static final String CSV = "pattern: '*.csv', ready: rename, move: false";

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "OLD_FTP", "SFTP"})
    void newContentLoadsThoughNameSizeAndTimeAreTheSame(TestServer.Protocol protocol, @TempDir Path home)
            throws Exception {
        try (DropFolder drops = new DropFolder(protocol, home, CSV)) {
            for (String content : List.of("one", "two", "two", "one")) {
                drops.put("sales.csv", content, "2020-01-01");
                drops.runAfter(10);
            }
            assertThat(drops.host.loaded).containsExactly("one", "two", "one");
            assertThat(drops.server.folder.toFile().list()).containsExactly("sales.csv");
        }
    }

    @Test
    void neitherARestartNorASecondWorkerNorAShortAbsenceLoadsAFileAgain(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, CSV)) {
            Feed rival = drops.newFeed();
            rival.poll();
            Path file = drops.put("sales.csv", "rows");
            drops.pollAfter(1);
            rival.poll();
            drops.restart();
            drops.pollAfter(600);
            Files.delete(file);
            drops.pollAfter(1);
            drops.put("sales.csv", "rows");
            drops.pollAfter(1);
            assertThat(drops.host.queue).hasSize(1);
        }
    }

    @Test
    void aFileThatIsLongGoneIsForgotten(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, CSV)) {
            Path file = drops.put("sales.csv", "rows");
            drops.run();
            Files.delete(file);
            drops.run();
            assertThat(drops.host.notes()).hasSize(1);
            drops.runAfter(Duration.ofDays(31).toSeconds());
            assertThat(drops.host.notes()).isEmpty();
        }
    }

    @Test
    void contentThatWasReplacedBeforeItsLoadFailsAndTheNewContentLoadsOnce(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, CSV)) {
            drops.put("sales.csv", "old");
            drops.pollAfter(1);
            drops.put("sales.csv", "new");
            drops.run();
            assertThat(drops.host.loaded).containsExactly("new");
            assertThat(drops.host.outcomes.values()).first().isInstanceOf(Verdict.Reject.class);
        }
    }

    @Test
    void anOldMarkerDoesNotVouchForANewUpload(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, "pattern: '*.csv', ready: {marker: '*.ok'}, move: false")) {
            drops.put("sales.ok", "", "2020-01-01");
            drops.put("sales.csv", "rows", "2020-01-02");
            drops.run();
            assertThat(drops.host.loaded).isEmpty();
            drops.put("sales.ok", "", "2020-01-02");
            drops.run();
            assertThat(drops.host.loaded).containsExactly("rows");
        }
    }

    @Test
    void aPauseThatPassedForTheEndIsRevoked(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, "pattern: '*.csv', ready: {quiet: 5s}, move: false")) {
            drops.put("sales.csv", "50 rows");
            drops.run();
            drops.runAfter(5);
            drops.grow("");
            drops.run();
            drops.runAfter(5);
            assertThat(drops.host.revoked)
                    .containsExactly(drops.host.outcomes.keySet().iterator().next());
            assertThat(drops.host.loaded).containsExactly("50 rows", "50 rows more");
        }
    }
}

package io.pumphouse.routes.drop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.delivery.Delivery;
import io.pumphouse.api.delivery.Feed;
import io.pumphouse.api.delivery.Inbox;
import io.pumphouse.api.delivery.Verdict;
import io.pumphouse.routes.ftp.TestServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ClaimingTest {
    private static final String CSV = "pattern: '*.csv', ready: rename";

    @ParameterizedTest
    @EnumSource
    void eachFileEndsInDoneOrBesideAReport(TestServer.Protocol protocol, @TempDir Path home) throws Exception {
        try (DropFolder drops =
                new DropFolder(protocol, home, "pattern: '{department}/*.csv', ready: {marker: '*.ok'}")) {
            drops.put("hr/a b.csv", "rows");
            drops.put("hr/a b.ok", "");
            drops.put("it/empty.csv", "");
            drops.put("it/empty.ok", "");
            drops.run();

            assertThat(drops.host.loaded).containsExactly("rows");
            assertThat(drops.host.properties.get(0))
                    .containsEntry("department", "hr")
                    .containsOnlyKeys("department", "loadKey");
            assertThat(drops.files())
                    .containsExactly(
                            "done/hr/a b.csv",
                            "done/hr/a b.ok",
                            "failed/it/empty.csv",
                            "failed/it/empty.csv.report.txt",
                            "failed/it/empty.ok");
            assertThat(drops.report()).contains("it/empty.csv", "the file is empty", "pumphouse retry run1");
            assertThat(drops.server.folder.resolve("claimed")).isEmptyDirectory();
        }
    }

    @Test
    void filesAreLoadedOldestFirstHoweverOld(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, CSV)) {
            drops.put("a.csv", "third", "2026-01-01");
            drops.put("b.csv", "first", "1999-01-01");
            drops.put("c.csv", "second", "2020-01-01");
            drops.pollAfter(1);
            drops.host.queue.clear();
            drops.restart();
            drops.run();
            assertThat(drops.host.loaded).containsExactly("first", "second", "third");
        }
    }

    @Test
    void aFileReplacedDuringItsLoadIsLoadedNextAndBothAreKept(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, CSV)) {
            drops.put("sales.csv", "old");
            drops.host.duringLoad = () -> drops.put("sales.csv", "new");
            drops.run();
            drops.host.duringLoad = () -> {};
            drops.runAfter(0);
            assertThat(drops.host.loaded).containsExactly("old", "new");
            assertThat(drops.files()).containsExactly("done/sales.csv", "done/sales.csv");
        }
    }

    @Test
    void aCaptureThatIsNoDateFailsBesideAReport(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, "pattern: '{day:yyyy-dd-MM}.csv', ready: rename")) {
            drops.put("2024-01-13.csv", "rows");
            drops.run();
            assertThat(drops.host.loaded).isEmpty();
            assertThat(drops.report()).contains("is no valid {day:yyyy-dd-MM}");
        }
    }

    @Test
    void outagesOfDatabaseAndServerOnlyDelayALoad(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(TestServer.Protocol.FTP, home, CSV)) {
            drops.put("sales.csv", "rows");
            drops.host.isDatabaseDown = true;
            drops.run();
            drops.host.isDatabaseDown = false;
            drops.server.stop();
            drops.host.drain(drops.feed);
            assertThat(drops.files()).containsExactly("claimed/sales.csv");

            drops.server.start();
            drops.host.drain(drops.feed);
            assertThat(drops.host.loaded).containsExactly("rows");
        }
    }

    @Test
    void aClaimThatCouldNotBePostedIsNotOvertaken(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, CSV)) {
            drops.put("b.csv", "first");
            drops.host.isBrokerDown = true;
            assertThatThrownBy(drops::run).hasMessageContaining("the broker is down");
            drops.host.isBrokerDown = false;
            drops.put("a.csv", "second");
            drops.run();
            assertThat(drops.host.loaded).containsExactly("first", "second");
        }
    }

    @Test
    void aLongOutageDoesNotFloodTheQueue(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, CSV)) {
            drops.put("sales.csv", "rows");
            for (int minute = 0; minute < 600; minute++) {
                drops.pollAfter(60);
            }
            assertThat(drops.host.queue).hasSizeBetween(2, 8);
            drops.run();
            assertThat(drops.host.loaded).containsExactly("rows");
            assertThat(drops.host.queue).isEmpty();
        }
    }

    @Test
    void aFileThatGrowsBeforeTheCommitFails(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, CSV)) {
            drops.put("sales.csv", "50 rows");
            drops.host.duringLoad = () -> drops.grow("claimed");
            drops.run();
            assertThat(drops.host.loaded).isEmpty();
            assertThat(drops.report())
                    .contains("still being written", "INPUT_CHANGED")
                    .doesNotContain("retry");
        }
    }

    @Test
    void aFileThatGrowsJustAfterTheCommitIsRevoked(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, CSV)) {
            drops.put("sales.csv", "50 rows");
            drops.host.afterCommit = () -> drops.grow("claimed");
            drops.run();
            assertThat(drops.host.revoked).containsExactlyElementsOf(drops.host.outcomes.keySet());
            assertThat(drops.files()).containsExactly("failed/sales.csv", "failed/sales.csv.report.txt");
            assertThat(drops.report()).contains("run0", "remove the rows");
        }
    }

    @Test
    void aFileThatGrowsInDoneIsRevokedEvenAfterARestart(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, CSV)) {
            drops.put("sales.csv", "50 rows");
            drops.run();
            drops.runAfter(300);
            drops.grow("done");
            drops.restart();
            drops.run();
            assertThat(drops.host.revoked).containsExactlyElementsOf(drops.host.outcomes.keySet());
            assertThat(drops.files()).containsExactly("failed/sales.csv", "failed/sales.csv.report.txt");
        }
    }

    @Test
    void noNoteOutlivesTheWatch(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, CSV)) {
            drops.put("sales.csv", "rows");
            drops.run();
            drops.runAfter(601);
            assertThat(drops.host.notes()).isEmpty();
            assertThat(drops.host.revoked).isEmpty();
        }
    }

    @Test
    void aTriggerLeavesTheClaimsOfAnotherAlone(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, CSV)) {
            drops.put("sales.csv", "rows");
            drops.pollAfter(1);
            Host other = new Host(home.resolve("other"));
            drops.triggers
                    .second()
                    .prepare("pattern: 'sales.*', ready: rename")
                    .feed(other, drops)
                    .poll();
            assertThat(other.queue).isEmpty();
            assertThat(drops.files()).containsExactly("claimed/sales.csv");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "FTP", "SFTP"})
    void twoWorkersClaimEachFileOnce(TestServer.Protocol protocol, @TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(protocol, home, CSV)) {
            List<String> contents =
                    IntStream.range(0, 12).mapToObj(number -> "file" + number).toList();
            contents.forEach(content -> drops.put(content + ".csv", content));
            Host rival = new Host(home.resolve("rival"));
            Feed rivalFeed = new Triggers(drops.server.store()).prepare(CSV).feed(rival, drops);
            CompletableFuture<Void> race = CompletableFuture.runAsync(rivalFeed::poll);
            drops.feed.poll();
            race.get();

            drops.host.queue.addAll(rival.queue);
            drops.host.drain(drops.feed);
            assertThat(drops.host.loaded).containsExactlyInAnyOrderElementsOf(contents);
            assertThat(drops.server.folder.resolve("claimed")).isEmptyDirectory();
        }
    }

    @Test
    void aFileThatCannotBeArchivedHoldsUpNoOtherAndIsMovedLater(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, CSV)) {
            Path obstacle = drops.put("done", "not a folder");
            drops.put("a.csv", "first");
            drops.put("b.csv", "second");
            drops.run();
            assertThat(drops.host.queue).isEmpty();
            assertThat(drops.warnings()).first().asString().contains("'a.csv' stays in claimed/");

            Files.delete(obstacle);
            drops.runAfter(60);
            drops.runAfter(600);
            assertThat(drops.host.loaded).containsExactly("first", "second");
            assertThat(drops.files()).containsExactly("done/a.csv", "done/b.csv");
        }
    }

    @Test
    void aFolderThatTakesNoClaimsIsReportedOnce(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(TestServer.Protocol.FTP, home, CSV)) {
            drops.put("claimed", "not a folder");
            drops.put("a.csv", "rows");
            drops.run();
            drops.runAfter(100);
            assertThat(drops.warnings()).singleElement().asString().contains("'a.csv'", "move: false");
        }
    }

    @Test
    void aFileThatCannotBeReadIsRefusedAndNotWaitedFor() {
        Delivery message = new Delivery("q", "id", 1, Map.of(), new Delivery.JsonBody(""));
        Inbox worker = delivery -> {
            if (delivery.body() instanceof Delivery.FileBody file) {
                assertThatThrownBy(() -> file.content().saveTo(Path.of("unused")))
                        .hasMessage("denied");
                return new Verdict.Wait(Duration.ZERO);
            }
            return new Verdict.Reject(
                    "{}", "run", ErrorCode.BAD_MESSAGE, ((Delivery.RefusedBody) delivery.body()).reason());
        };

        assertThat(Unreadable.guard(
                        worker,
                        message,
                        content -> new Delivery("q", "id", 1, Map.of(), new Delivery.FileBody("a.csv", content)),
                        target -> {
                            throw new PumphouseException(ErrorCode.UNREADABLE_FILE, null, "denied");
                        }))
                .isEqualTo(new Verdict.Reject("{}", "run", ErrorCode.BAD_MESSAGE, "denied"));
    }

    @Test
    void aMessageFromAnotherSenderIsRejected(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, CSV)) {
            drops.host.post("mine", Map.of("file", "sales.csv"));
            assertThat(drops.feed.deliver(drops.host.queue.remove())).isInstanceOf(Verdict.Reject.class);
        }
    }
}

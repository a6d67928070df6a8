package io.pumphouse.routes.drop;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.connection.FileStore;
import io.pumphouse.engine.config.Folder;
import io.pumphouse.routes.ftp.TestServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadinessTest {
    @Test
    void temporaryHiddenAndLockFilesAreLeftAloneInSilence(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, "pattern: '**', ready: rename")) {
            List.of("~$a.xlsx", ".a.csv", "a.csv.filepart", "a.TMP", ".sync/a.csv", "done/a.csv")
                    .forEach(path -> drops.put(path, "no"));
            Path upload = drops.put("a.csv.part", "50 rows");
            drops.runAfter(60);
            assertThat(drops.host.outcomes).isEmpty();

            Files.move(Files.writeString(upload, "100 rows"), upload.resolveSibling("a.csv"));
            drops.runAfter(60);
            assertThat(drops.host.loaded).containsExactly("100 rows");
            assertThat(drops.warnings()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"sales.csv.done", "SALES.DONE"})
    void aHalfUploadedFileWaitsForItsMarker(String marker, @TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, "pattern: '*', ready: {marker: '*.done'}")) {
            drops.put("sales.csv", "50 rows");
            drops.run();
            drops.runAfter(100);
            drops.runAfter(100);
            assertThat(drops.warnings()).singleElement().asString().contains("add sales.csv.done");

            drops.put("sales.csv", "100 rows");
            drops.put(marker, "");
            drops.run();
            assertThat(drops.host.loaded).containsExactly("100 rows");
            assertThat(drops.files()).containsExactlyInAnyOrder("done/sales.csv", "done/" + marker);
        }
    }

    @Test
    void quietTimeStartsWhenTheFileIsSeenAndAgainWhenItChanges(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, "pattern: '*.csv', ready: {quiet: 60s}")) {
            drops.put("sales.csv", "50 rows", "2020-01-01");
            drops.run();
            drops.put("sales.csv", "100 rows", "2020-01-01");
            drops.runAfter(59);
            drops.runAfter(59);
            assertThat(drops.host.outcomes).isEmpty();
            drops.runAfter(1);
            assertThat(drops.host.loaded).containsExactly("100 rows");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aWorkbookIsClaimedOnceItsEndIsThere(TestServer.Protocol protocol, @TempDir Path home) throws Exception {
        byte[] noise = new byte[100_000];
        new Random(2).nextBytes(noise);
        byte[] whole = zip(noise);
        try (DropFolder drops = new DropFolder(protocol, home, "pattern: '*.xlsx'")) {
            drops.put("a.xlsx", Arrays.copyOf(whole, whole.length - 1));
            drops.run();
            assertThat(drops.files()).containsExactly("a.xlsx");
            drops.put("a.xlsx", whole);
            drops.run();
            assertThat(drops.files()).containsExactly("done/a.xlsx");
        }
    }

    @Test
    void noPartOfAZipThatHoldsAnotherPassesForWhole(@TempDir Path home) throws Exception {
        byte[] whole = zip(zip(new byte[10]));
        FileStore store = new Folder("inbox", home);
        for (int length = 0; length <= whole.length; length++) {
            Files.write(home.resolve("a.zip"), Arrays.copyOf(whole, length));
            assertThat(ZipEnd.isPresent(store, store.stat("a.zip").orElseThrow()))
                    .isEqualTo(length == whole.length);
        }
    }

    @Test
    void aWorkbookThatStaysBrokenIsReportedAndFails(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, "pattern: '*.xlsx'")) {
            drops.put("a.xlsx", "");
            drops.run();
            assertThat(drops.files()).containsExactly("a.xlsx");
            drops.runAfter(61);
            assertThat(drops.warnings()).singleElement().asString().contains("no whole workbook");
            assertThat(drops.files()).containsExactly("failed/a.xlsx", "failed/a.xlsx.report.txt");
        }
    }

    @Test
    void aFileThatNoTriggerOfTheConnectionWantsIsReportedOnce(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, "pattern: '*.csv', ready: rename")) {
            drops.triggers.second().prepare("pattern: 'hr/*.xlsx'").feed(drops.host, drops);
            drops.put("hr/theirs.xlsx", "x");
            drops.put("elsewhere/sales.cvs", "x");
            drops.runAfter(20);
            drops.runAfter(20);
            assertThat(drops.warnings())
                    .singleElement()
                    .asString()
                    .contains("elsewhere/sales.cvs", "*.csv or hr/*.xlsx");
        }
    }

    @Test
    void aLinkIsReportedAndNotLoaded(@TempDir Path home) throws Exception {
        try (DropFolder drops = new DropFolder(home, "pattern: '*.csv', ready: rename")) {
            Files.createSymbolicLink(
                    drops.server.folder.resolve("a.csv"), Files.writeString(home.resolve("other"), "not ours"));
            drops.runAfter(20);
            assertThat(drops.host.outcomes).isEmpty();
            assertThat(drops.warnings()).singleElement().asString().contains("is a link");
        }
    }

    private static byte[] zip(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(0);
            zip.setComment("a comment");
            zip.putNextEntry(new ZipEntry("part"));
            zip.write(content);
        }
        return bytes.toByteArray();
    }
}

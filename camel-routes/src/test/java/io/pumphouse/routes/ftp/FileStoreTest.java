package io.pumphouse.routes.ftp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.Wildcard;
import io.pumphouse.routes.ftp.TestServer.Protocol;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What every store does alike. */
class FileStoreTest {
    @ParameterizedTest
    @EnumSource
    void readsEveryByteOfAnOddlyNamedFile(Protocol protocol, @TempDir Path home) throws Exception {
        byte[] content = new byte[200_000];
        new Random(1).nextBytes(content);
        String path = "a [b]/-l *+%20?.bin";
        try (TestServer server = new TestServer(protocol, home)) {
            Files.createDirectories(server.folder.resolve("a [b]"));
            Files.write(server.folder.resolve(path), content);
            Files.writeString(server.folder.resolve("a [b]/-l x+%20y.bin"), "a wildcard would match this");
            FileStore store = server.store();

            store.download(path, home.resolve("copy"));
            ByteArrayOutputStream tail = new ByteArrayOutputStream();
            store.read(path, 199_990, tail);

            assertThat(home.resolve("copy")).hasBinaryContent(content);
            assertThat(tail.toByteArray()).isEqualTo(Arrays.copyOfRange(content, 199_990, 200_000));
            assertThat(store.list("a [b]")).hasSize(2).contains(store.stat(path).orElseThrow());
            assertThat(store.stat(path).orElseThrow().size()).isEqualTo(content.length);
        }
    }

    @ParameterizedTest
    @EnumSource
    void movesWithoutOverwritingAndRemovesOnlyEmptyFolders(Protocol protocol, @TempDir Path home) throws Exception {
        try (TestServer server = new TestServer(protocol, home)) {
            FileStore store = server.store();
            store.makeFolder("a/b*");
            store.makeFolder("a/b*");
            store.write("one", "1".getBytes(UTF_8));
            store.write("two", "2".getBytes(UTF_8));

            assertThat(store.move("one", "a/b*/c?")).isTrue();
            assertThat(store.move("two", "a/b*/c?")).isFalse();
            assertThat(store.move("one", "a/d")).isFalse();
            store.removeFolder("a/b*");
            assertThat(server.folder.resolve("a/b*/c?")).hasContent("1");

            store.move("a/b*/c?", "one");
            store.removeFolder("a/b*");
            store.removeFolder("a/b*");
            assertThat(store.list("a")).isEmpty();
            assertThat(store.list("nowhere")).isEmpty();
            assertThat(store.stat("nowhere/x")).isEmpty();
            assertFails(ErrorCode.FILE_NOT_FOUND, () -> store.download("three", home.resolve("copy")));
        }
    }

    @ParameterizedTest
    @EnumSource
    void anUploadAppearsWholeOrNotAtAll(Protocol protocol, @TempDir Path home) throws Exception {
        byte[] content = new byte[200_000];
        new Random(2).nextBytes(content);
        try (TestServer server = new TestServer(protocol, home)) {
            Path file = Files.writeString(server.folder.resolve("a*.bin"), "old");
            FileStore store = server.store();

            assertThatIOException()
                    .isThrownBy(() -> store.upload("a*.bin", "step", out -> {
                        out.write(content);
                        throw new IOException("the source broke");
                    }))
                    .withMessage("the source broke");
            assertThat(server.folder.toFile().list()).containsExactly("a*.bin");
            Files.writeString(server.folder.resolve(FileStore.draftOf("a*.bin", "step")), "left by a crash");
            store.upload("a*.bin", "step", out -> {
                out.write(content);
                assertThat(file).hasContent("old");
            });

            assertThat(file).hasBinaryContent(content);
            assertThat(server.folder.toFile().list()).containsExactly("a*.bin");
            assertThat(store.delete("a*.bin")).isTrue();
            assertThat(store.delete("a*.bin")).isFalse();
            store.makeFolder("kept");
            assertFails(ErrorCode.IO_FAILED, () -> store.delete("kept"));
            assertFails(ErrorCode.IO_FAILED, () -> store.upload("kept", "step", out -> {}));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "FTP", "SFTP"})
    void wildcardsFindFilesInOrder(Protocol protocol, @TempDir Path home) throws Exception {
        try (TestServer server = new TestServer(protocol, home)) {
            Files.createDirectories(server.folder.resolve("a/b/c.csv"));
            for (String file : List.of("z.csv", "a/2.CSV", "a/1.csv", "a/.h.csv", "a/b/10.csv", "a/b/*.txt")) {
                Files.createFile(server.folder.resolve(file));
            }
            FileStore store = server.store();
            Map.of(
                            Wildcard.of("a/*.csv"), List.of("a/1.csv", "a/2.CSV"),
                            Wildcard.of("**/?.csv"), List.of("a/1.csv", "a/2.CSV", "z.csv"),
                            Wildcard.of("./a/**"), List.of("./a/1.csv", "./a/2.CSV", "./a/b/*.txt", "./a/b/10.csv"),
                            Wildcard.of("**.txt"), List.of("a/b/*.txt"),
                            Wildcard.of("*/b/1*"), List.of("a/b/10.csv"),
                            Wildcard.of("a/*h.csv"), List.<String>of(),
                            Wildcard.of("a/b/*.*", position -> position == 4), List.of("a/b/*.txt"),
                            Wildcard.of("z.csv"), List.of("z.csv"),
                            Wildcard.of("none/*"), List.<String>of())
                    .forEach((pattern, paths) -> assertThat(pattern.files(store))
                            .as("%s", pattern)
                            .extracting(FileStore.Entry::path)
                            .isEqualTo(paths));
        }
    }

    @ParameterizedTest
    @EnumSource
    void noPathLeavesTheFolder(Protocol protocol, @TempDir Path home) throws Exception {
        Path other = Files.writeString(home.resolve("other.txt"), "not ours");
        try (TestServer server = new TestServer(protocol, home)) {
            FileStore store = server.store();
            for (String path : List.of("../other.txt", "a/../../other.txt", "/other.txt", other.toString())) {
                assertFails(ErrorCode.PATH_OUTSIDE_FOLDER, () -> store.download(path, home.resolve("copy")));
                assertFails(ErrorCode.PATH_OUTSIDE_FOLDER, () -> store.move(path, "taken"));
                assertFails(ErrorCode.PATH_OUTSIDE_FOLDER, () -> store.write(path, new byte[0]));
            }
            assertThat(other).hasContent("not ours");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "SFTP"})
    void aLinkIsNotFollowedOut(Protocol protocol, @TempDir Path home) throws Exception {
        Files.writeString(Files.createDirectory(home.resolve("other")).resolve("pay.csv"), "not ours");
        try (TestServer server = new TestServer(protocol, home)) {
            Files.createSymbolicLink(server.folder.resolve("file.csv"), Path.of("../other/pay.csv"));
            Files.createSymbolicLink(server.folder.resolve("folder"), Path.of("../other"));
            FileStore store = server.store();

            assertThat(store.list("")).extracting(FileStore.Entry::kind).containsOnly(FileStore.Kind.OTHER);
            assertFails(ErrorCode.PATH_OUTSIDE_FOLDER, () -> store.download("file.csv", home.resolve("copy")));
            assertFails(ErrorCode.PATH_OUTSIDE_FOLDER, () -> store.download("folder/pay.csv", home.resolve("copy")));
            assertFails(ErrorCode.PATH_OUTSIDE_FOLDER, () -> store.makeFolder("folder/new"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aMissingFolderIsAnOutageAndNotAnEmptyOne(Protocol protocol, @TempDir Path home) throws Exception {
        try (TestServer server = new TestServer(protocol, home)) {
            Files.delete(server.folder);
            assertFails(ErrorCode.UNAVAILABLE, () -> server.store().stat("sales.csv"));
        }
    }

    static PumphouseException assertFails(ErrorCode code, ThrowingCallable act) {
        PumphouseException failure =
                org.assertj.core.api.Assertions.catchThrowableOfType(PumphouseException.class, act);
        assertThat(failure).isNotNull().hasMessageNotContaining(TestServer.PASSWORD);
        assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code);
        return failure;
    }
}

package io.pumphouse.routes.ftp;

import static io.pumphouse.routes.ftp.FileStoreTest.assertFails;
import static io.pumphouse.routes.ftp.TestServer.PASSWORD;
import static io.pumphouse.routes.ftp.TestServer.USER;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.routes.ftp.TestServer.Protocol;
import io.pumphouse.routes.server.Server;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerLoginTest {
    @ParameterizedTest
    @EnumSource(names = {"FTP", "FTPS", "SFTP"})
    void aWrongPasswordIsRefusedAndNotShown(Protocol protocol, @TempDir Path home) throws Exception {
        try (TestServer server = new TestServer(protocol, home)) {
            assertThat(assertFails(
                            ErrorCode.LOGIN_REFUSED,
                            () -> server.store("mistyped").list("")))
                    .hasMessageContaining("check 'user' and 'password'")
                    .hasMessageNotContaining("mistyped");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"FTP", "FTPS", "SFTP"})
    void anOutageIsTransientAndEnds(Protocol protocol, @TempDir Path home) throws Exception {
        try (TestServer server = new TestServer(protocol, home)) {
            FileStore store = server.store();
            store.write("a", new byte[1]);
            server.stop();
            assertFails(ErrorCode.UNAVAILABLE, () -> store.stat("a"));
            assertFails(ErrorCode.UNAVAILABLE, () -> store.stat("a"));
            server.start();
            assertThat(store.stat("a")).isPresent();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ftp", "ftps", "sftp"})
    void aSilentServerIsGivenUpOn(String scheme, @TempDir Path home) throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                TestServer none = new TestServer(Protocol.LOCAL, home)) {
            FileStore store = none.store(new ConnectionSettings(
                    scheme + "://127.0.0.1:" + silent.getLocalPort(),
                    USER,
                    PASSWORD,
                    1,
                    scheme.equals("sftp") ? TestServer.fingerprint() : null,
                    null,
                    null,
                    null,
                    Duration.ofMillis(100),
                    null,
                    null));
            assertFails(ErrorCode.UNAVAILABLE, () -> store.list(""));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"FTP", "SFTP"})
    void aStalledDownloadIsGivenUpOn(Protocol protocol, @TempDir Path home) throws Exception {
        try (TestServer server = new TestServer(protocol, home)) {
            Files.writeString(server.folder.resolve("a"), "rows");
            FileStore store = server.store(new ConnectionSettings(
                    server.url(),
                    USER,
                    PASSWORD,
                    1,
                    protocol == Protocol.SFTP ? TestServer.fingerprint() : null,
                    null,
                    null,
                    null,
                    Duration.ofMillis(700),
                    null,
                    null));
            server.stall();
            assertFails(ErrorCode.UNAVAILABLE, () -> store.download("a", home.resolve("copy")));
        }
    }

    @Test
    void aLineBreakInAPathReachesNoCommand(@TempDir Path home) throws Exception {
        try (TestServer server = new TestServer(Protocol.FTP, home)) {
            Path kept = Files.writeString(server.folder.resolve("kept"), "x");
            assertFails(ErrorCode.BAD_PARAMETER, () -> server.store().stat("a\r\nDELE kept"));
            assertThat(kept).exists();
        }
    }

    @Test
    void aCertificateMustBeTrustedAndNameTheHost(@TempDir Path home) throws Exception {
        try (TestServer server = new TestServer(Protocol.FTPS, home)) {
            FileStore untrusting = server.store(new ConnectionSettings(server.url(), USER, PASSWORD, 1));
            FileStore misnamed = server.store(new ConnectionSettings(
                    server.url().replace("127.0.0.1", "localhost"),
                    USER,
                    PASSWORD,
                    1,
                    null,
                    null,
                    null,
                    TestServer.certificate(),
                    null,
                    null,
                    null));

            assertThat(assertFails(ErrorCode.LOGIN_REFUSED, () -> untrusting.list("")))
                    .hasMessageMatching(".*CN=drops, SHA-256 ([0-9A-F]{2}:){31}.*'certificate'");
            assertThat(assertFails(ErrorCode.LOGIN_REFUSED, () -> misnamed.list("")))
                    .hasMessageContaining("is not for 'localhost'");
        }
    }

    @Test
    void anUnknownOrChangedHostKeyIsRefusedWithItsFingerprint(@TempDir Path home) throws Exception {
        Files.writeString(home.resolve("none"), "");
        try (TestServer server = new TestServer(Protocol.SFTP, home)) {
            for (ConnectionSettings settings : List.of(
                    new ConnectionSettings(server.url(), USER, PASSWORD, 1, null, "none", null, null, null, null, null),
                    new ConnectionSettings(
                            server.url(), USER, PASSWORD, 1, "SHA256:old", null, null, null, null, null, null))) {
                assertThat(assertFails(
                                ErrorCode.LOGIN_REFUSED,
                                () -> server.store(settings).list("")))
                        .hasMessageContaining("set 'hostKey: " + TestServer.fingerprint() + "'");
            }
        }
    }

    @Test
    void logsInWithAPrivateKeyToAKnownHost(@TempDir Path home) throws Exception {
        try (TestServer server = new TestServer(Protocol.SFTP, home)) {
            Files.writeString(
                    home.resolve("hosts"),
                    "[127.0.0.1]:" + server.port() + " " + PublicKeyEntry.toString(TestServer.HOST_KEY.getPublic())
                            + "\n");
            try (OutputStream key = Files.newOutputStream(home.resolve("key"))) {
                OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(TestServer.USER_KEY, "", null, key);
            }
            server.store(new ConnectionSettings(
                            server.url(), USER, null, 1, null, "hosts", "key", null, null, null, null))
                    .makeFolder("made");
            assertThat(server.folder.resolve("made")).isDirectory();
        }
    }

    @Test
    void aPasswordInTheUrlIsRefusedAndNotShown(@TempDir Path home) {
        ConnectionSettings settings = new ConnectionSettings("ftp://loader:hunter2@127.0.0.1/in", null, null, 1);
        assertThat(assertFails(ErrorCode.BAD_SETTING, () -> Server.of("inbox", settings, home)))
                .hasMessageNotContaining("hunter2");
    }
}

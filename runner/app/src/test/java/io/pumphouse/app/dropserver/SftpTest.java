package io.pumphouse.app.dropserver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.engine.config.DropServerSettings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.apache.sshd.client.channel.ClientChannel;
import org.apache.sshd.client.channel.ClientChannelEvent;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.util.net.SshdSocketAddress;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClient.Attributes;
import org.apache.sshd.sftp.client.SftpClient.OpenMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SftpTest extends ServerFixture {
    @Test
    void theBuiltInClientUploads() {
        DropClient.upload(server, "finance", PASSWORD, source, "a.bin");
        assertThat(finance.resolve("a.bin")).hasBinaryContent(CONTENT);
    }

    @Test
    void theBuiltInClientChecksTheHostKey() {
        InetSocketAddress address = new InetSocketAddress("127.0.0.1", server.sftpPort());
        assertThatThrownBy(() -> new DropClient(address, "SHA256:other", "finance", PASSWORD))
                .hasMessageContaining("key");
    }

    @Test
    void openSshUploadsWithAKey() throws Exception {
        run(openSsh(
                "mkdir march\ncd march\nput -pf source.bin a.part\nrename a.part a.bin\nls -l\nget a.bin back.bin\n",
                "1000000"));
        assertThat(finance.resolve("march/a.bin")).hasBinaryContent(CONTENT);
        assertThat(folder.resolve("back.bin")).hasBinaryContent(CONTENT);
    }

    @Test
    void aKilledClientLeavesNothing() throws Exception {
        Process sftp = launch(openSsh("put source.bin\n", "800"));
        awaitPartOfAnUpload();
        kill(sftp);
        assertNothingIsLeft();
    }

    @Test
    void controlCInOpenSshLeavesNothingThoughItClosesTheFile() throws Exception {
        Process sftp = launch(openSsh("put source.bin\n", "2400"));
        awaitPartOfAnUpload();
        run("sh", "-c", "kill -INT " + sftp.pid());
        assertThat(sftp.getInputStream()).asString(UTF_8).contains("close remote");
        assertNothingIsLeft();
    }

    @Test
    void aFileAppearsOnlyWhenClosedWhateverTheOrderOfItsPieces() throws IOException {
        SftpClient client = client();
        SftpClient.Handle handle = create(client, "a.txt");
        client.write(handle, 3, "def".getBytes(UTF_8));
        client.write(handle, 0, "abc".getBytes(UTF_8));
        client.setStat(handle, new Attributes().perms(04777));
        client.setStat("a.txt", new Attributes().perms(0));
        assertThat(client.stat(handle).getSize()).isEqualTo(6);
        assertThat(client.stat("a.txt").getSize()).isEqualTo(6);
        assertThat(finance).isEmptyDirectory();
        client.close(handle);
        assertThat(finance.resolve("a.txt")).hasContent("abcdef");
        assertThat(Files.getPosixFilePermissions(finance.resolve("a.txt")))
                .isEqualTo(Files.getPosixFilePermissions(source));
    }

    @ParameterizedTest
    @ValueSource(strings = {"hole", "failed write", "short", "deleted"})
    void anIncompleteFileIsDiscardedAtItsClose(String fault) throws IOException {
        SftpClient client = client();
        SftpClient.Handle handle = create(client, "a.bin");
        client.write(handle, 0, new byte[10]);
        switch (fault) {
            case "hole" -> client.write(handle, 11, new byte[10]);
            case "failed write" ->
                assertThatThrownBy(() -> client.write(handle, Long.MAX_VALUE - 5, new byte[10]))
                        .isInstanceOf(IOException.class);
            case "short" -> client.setStat(handle, new Attributes().size(11));
            default -> client.remove("a.bin");
        }
        assertThatThrownBy(() -> client.close(handle)).hasMessageContaining("send the whole file again");
        assertNothingIsLeft();
    }

    @Test
    void aRenamedFileCanBeCheckedThoughItIsCollectedAtOnce() throws IOException {
        SftpClient client = client();
        client.put(source, "a.bin.filepart");
        client.rename("a.bin.filepart", "a.bin");
        Files.delete(finance.resolve("a.bin"));
        client.setStat("a.bin", new Attributes().perms(0644));
        assertThat(client.stat("a.bin").getSize()).isEqualTo(CONTENT.length);
        assertThatThrownBy(() -> client.stat("a.bin.filepart")).hasMessageContaining("No such file");
        client.put(source, "a.bin");
        assertThat(finance.resolve("a.bin")).hasBinaryContent(CONTENT);
    }

    @Test
    void ofTwoUploadsOfOneNameTheSecondToEndIsRefused() throws IOException {
        SftpClient client = client();
        SftpClient.Handle slow = create(client, "a.bin");
        client().put(source, "a.bin");
        assertThatThrownBy(() -> client.close(slow)).hasMessageContaining("'a.bin' is still here");
        assertThatThrownBy(() -> create(client, "a.bin")).hasMessageContaining("'a.bin' is still here");
        assertThatThrownBy(() -> client.open("a.bin", OpenMode.Write, OpenMode.Append))
                .hasMessageContaining("cannot be resumed");
        assertThatThrownBy(() -> client.setStat("a.bin", new Attributes().size(1)))
                .hasMessageContaining("cannot be resized");
        assertThat(finance.resolve("a.bin")).hasBinaryContent(CONTENT);
    }

    @Test
    void keepsUsersInTheirFolders() throws IOException {
        Files.writeString(root.resolve("sales/secret.csv"), "secret");
        Files.createSymbolicLink(finance.resolve("link"), root.resolve("sales"));
        SftpClient client = client();
        client.put(source, "../mine.bin");
        assertThat(client.canonicalPath("../..")).isEqualTo("/");
        assertThat(client.readEntries(".."))
                .map(SftpClient.DirEntry::getFilename)
                .contains("mine.bin")
                .isSubsetOf(".", "..", "mine.bin");
        for (String other : List.of("../sales/", "link/", "..\\sales\\", root + "/sales/")) {
            assertThatThrownBy(() -> client.open(other + "secret.csv", OpenMode.Read))
                    .isInstanceOf(IOException.class);
            assertThatThrownBy(() -> client.openDir(other)).isInstanceOf(IOException.class);
            assertThatThrownBy(() -> client.rename("mine.bin", other + "new.bin"))
                    .isInstanceOf(IOException.class);
            assertThatThrownBy(() -> create(client, other + "new.bin")).isInstanceOf(IOException.class);
        }
        assertThatThrownBy(() -> client.symLink("other", "../sales")).hasMessageContaining("Links cannot be made");
        assertThat(root.resolve("sales").toFile().list()).containsExactly("secret.csv");
    }

    @Test
    void claimedFilesCannotBeChanged() throws IOException {
        Files.writeString(Files.createDirectories(finance.resolve("claimed/1")).resolve("a.csv"), "a");
        SftpClient client = client();
        assertThatThrownBy(() -> client.remove("claimed/1/a.csv")).hasMessageContaining("belongs to the server");
        assertThatThrownBy(() -> client.rename("claimed/1/a.csv", "a.csv"))
                .hasMessageContaining("belongs to the server");
        assertThatThrownBy(() -> create(client, "claimed/1/b.csv")).hasMessageContaining("belongs to the server");
    }

    @Test
    void offersNoCommandsOrForwarding() throws IOException {
        ClientSession session = client().getClientSession();
        ClientChannel command = session.createExecChannel("touch " + folder.resolve("ran"));
        command.open().verify(Duration.ofSeconds(10));
        command.waitFor(List.of(ClientChannelEvent.CLOSED), Duration.ofSeconds(1));
        assertThat(folder.resolve("ran")).doesNotExist();
        SshdSocketAddress ownPort = new SshdSocketAddress("127.0.0.1", server.ftpPort());
        assertThatThrownBy(() -> session.createDirectTcpipChannel(ownPort, ownPort)
                        .open()
                        .verify(Duration.ofSeconds(10)))
                .hasMessageContaining("direct-tcpip");
    }

    @Test
    void refusesAnotherUsersPassword() {
        assertThatThrownBy(() -> sftp("another")).hasMessageContaining("authentication");
    }

    private SftpClient client() throws IOException {
        return sftp(PASSWORD).sftp();
    }

    private static SftpClient.Handle create(SftpClient client, String name) throws IOException {
        return client.open(name, OpenMode.Write, OpenMode.Create, OpenMode.Truncate);
    }

    private String[] openSsh(String batch, String kilobitsPerSecond) throws Exception {
        run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "id");
        server.close();
        server = start(
                null, 0, null, new DropServerSettings.User(null, Files.readString(folder.resolve("id.pub")), null));
        Files.writeString(folder.resolve("batch"), batch);
        return ("sftp -F none -i id -o IdentityAgent=none -o UserKnownHostsFile=hosts -o StrictHostKeyChecking=accept-new -b batch -l %s -P %d finance@127.0.0.1")
                .formatted(kilobitsPerSecond, server.sftpPort())
                .split(" ");
    }
}

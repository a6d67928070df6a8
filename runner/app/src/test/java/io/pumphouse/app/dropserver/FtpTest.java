package io.pumphouse.app.dropserver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.commons.net.ftp.FTPSClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FtpTest extends ServerFixture {
    @ParameterizedTest
    @ValueSource(ints = {FTPClient.ASCII_FILE_TYPE, FTPClient.BINARY_FILE_TYPE})
    void storesTheBytesAsSentInEitherMode(int type) throws Exception {
        FTPSClient client = ftps();
        client.type(type);
        assertThat(client.makeDirectory("march") && client.changeWorkingDirectory("march"))
                .isTrue();
        assertThat(store(client, "a b.bin")).isTrue();
        assertThat(finance.resolve("march/a b.bin")).hasBinaryContent(CONTENT);
        assertThat(client.listNames()).containsExactly("a b.bin");
        ByteArrayOutputStream fetched = new ByteArrayOutputStream();
        assertThat(client.retrieveFile("/march/a b.bin", fetched)).isTrue();
        assertThat(fetched.toByteArray()).isEqualTo(CONTENT);
    }

    @Test
    void curlUploads() throws Exception {
        run(curl("source.bin"));
        assertThat(finance.resolve("a.bin")).hasBinaryContent(CONTENT);
    }

    @Test
    void lftpUploads() throws Exception {
        run(
                "lftp",
                "-c",
                "set ssl:ca-file %s; set net:max-retries 1; open -u finance,%s -p %d 127.0.0.1; put source.bin && ls"
                        .formatted(server.certificateFile(), PASSWORD, server.ftpPort()));
        assertThat(finance.resolve("source.bin")).hasBinaryContent(CONTENT);
    }

    @Test
    void pythonUploads() throws Exception {
        run(python("ftp.storbinary('STOR a.bin', open('source.bin', 'rb'))"));
        assertThat(finance.resolve("a.bin")).hasBinaryContent(CONTENT);
    }

    @Test
    void aKilledClientLeavesNothing() throws Exception {
        Process curl = launch(curl("-"));
        curl.getOutputStream().write(CONTENT);
        curl.getOutputStream().flush();
        awaitPartOfAnUpload();
        kill(curl);
        assertNothingIsLeft();
    }

    @ParameterizedTest
    @ValueSource(strings = {"pass", "data.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack('ii', 1, 0))"})
    void aDataConnectionThatIsCutOrResetLeavesNothing(String beforeClosing) throws Exception {
        run(python("""
                data = ftp.transfercmd('STOR a.csv')
                data.sendall(b'a,b\\n1,2\\n')
                %s
                data.close()
                reply = ftp.getmultiline()
                assert reply.startswith('426'), reply
                """.formatted(beforeClosing)));
        assertNothingIsLeft();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anAbortLeavesNothingAndTheSessionGoesOn(boolean closesDataFirst) throws Exception {
        FTPSClient client = ftps();
        OutputStream data = client.storeFileStream("a.bin");
        data.write(CONTENT);
        awaitPartOfAnUpload();
        if (closesDataFirst) {
            data.close();
        }
        assertThat(client.abor()).isEqualTo(426);
        assertThat(client.getReply()).isEqualTo(226);
        assertNothingIsLeft();
        assertThat(store(client, "a.bin")).isTrue();
    }

    @Test
    void hangingUpLeavesNothing() throws Exception {
        FTPSClient client = ftps();
        client.storeFileStream("a.bin").write(CONTENT);
        awaitPartOfAnUpload();
        client.disconnect();
        assertNothingIsLeft();
    }

    @Test
    void stoppingTheServerLeavesNothing() throws Exception {
        ftps().storeFileStream("a.bin").write(CONTENT);
        awaitPartOfAnUpload();
        server.close();
        assertNothingIsLeft();
    }

    @Test
    void refusesToResumeOrAppend() throws Exception {
        FTPSClient client = ftps();
        assertThat(client.rest("10")).isEqualTo(502);
        assertThat(client.getReplyString()).contains("send the whole file");
        assertThat(client.appendFile("a.bin", new ByteArrayInputStream(CONTENT)))
                .isFalse();
        assertThat(client.getReplyString()).contains("send the whole file");
        assertNothingIsLeft();
    }

    @Test
    void neverReplacesAFileThatWaits() throws Exception {
        Files.writeString(finance.resolve("a.bin"), "first");
        FTPSClient client = ftps();
        assertThat(store(client, "a.bin")).isFalse();
        assertThat(client.getReplyString()).contains("'a.bin' is still here");
        assertThat(store(client, "a.tmp")).isTrue();
        assertThat(client.rename("a.tmp", "a.bin")).isFalse();
        assertThat(finance.resolve("a.bin")).hasContent("first");
        assertThat(client.deleteFile("a.bin") && client.rename("a.tmp", "a.bin"))
                .isTrue();
        Files.delete(finance.resolve("a.bin"));
        assertThat(client.getSize("a.bin")).isEqualTo(String.valueOf(CONTENT.length));
    }

    @Test
    void requiresTlsOnBothConnections() throws Exception {
        FTPClient plain = new FTPClient();
        plain.connect("127.0.0.1", server.ftpPort());
        assertThat(plain.user("finance")).isEqualTo(534);
        assertThat(plain.pass(PASSWORD)).isEqualTo(534);
        plain.disconnect();

        FTPSClient client = ftps();
        client.execPROT("C");
        assertThat(store(client, "a.bin")).isFalse();
        assertThat(client.getReplyCode()).isEqualTo(521);
    }

    @ParameterizedTest
    @CsvSource({"finance,another", "nobody,?", "anonymous,me@example.com"})
    void refusesOtherLogins(String user, String password) throws Exception {
        assertThat(connectFtps().login(user, password)).isFalse();
    }

    @Test
    void keepsUsersInTheirFolders() throws Exception {
        Files.writeString(root.resolve("sales/secret.csv"), "secret");
        Files.createSymbolicLink(finance.resolve("link"), root.resolve("sales"));
        FTPSClient client = ftps();
        assertThat(client.listNames("..")).isEmpty();
        assertThat(client.changeWorkingDirectory("link")).isFalse();
        for (String other : List.of("../sales/", "link/", "/../sales/", "..\\sales\\", root + "/sales/")) {
            assertThat(client.getSize(other + "secret.csv")).isNull();
            assertThat(client.rename(other + "secret.csv", "mine.csv")).isFalse();
            assertThat(store(client, other + "new.bin")).isFalse();
        }
        assertThat(root.resolve("sales").toFile().list()).containsExactly("secret.csv");
    }

    private static boolean store(FTPClient client, String name) throws IOException {
        return client.storeFile(name, new ByteArrayInputStream(CONTENT));
    }

    private String[] curl(String file) {
        return new String[] {
            "curl",
            "-sS",
            "--noproxy",
            "*",
            "--ssl-reqd",
            "--cacert",
            server.certificateFile().toString(),
            "-u",
            "finance:" + PASSWORD,
            "-T",
            file,
            "ftp://127.0.0.1:" + server.ftpPort() + "/a.bin"
        };
    }

    private String[] python(String script) {
        String login = """
                import ftplib, socket, ssl, struct
                ftp = ftplib.FTP_TLS(context=ssl.create_default_context(cafile='%s'))
                ftp.connect('127.0.0.1', %d)
                ftp.login('finance', '%s')
                ftp.prot_p()
                """.formatted(server.certificateFile(), server.ftpPort(), PASSWORD);
        return new String[] {"python3", "-c", login + script};
    }
}

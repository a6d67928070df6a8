package io.pumphouse.app.dropserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.engine.config.DropServerSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StartTest extends ServerFixture {
    @Test
    void aRestartKeepsTheKeysAndClearsUnfinishedUploads() throws IOException {
        String fingerprint = server.hostKeyFingerprint();
        String certificate = Files.readString(server.certificateFile());
        server.close();
        Files.writeString(root.resolve(".uploads/.left.part"), "half");
        server = start(0, 0, null, withPassword(null));
        assertNothingIsLeft();
        assertThat(server.hostKeyFingerprint()).startsWith("SHA256:").isEqualTo(fingerprint);
        assertThat(server.certificateFile()).hasContent(certificate);
        for (String secret : List.of("ssh-host-key", "certificate.p12")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(state.resolve(secret))))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void aPortInUseIsExplainedAndSparesTheRunningServersUploads() throws IOException {
        Path underWay = Files.writeString(root.resolve(".uploads/.busy.part"), "half");
        assertThatThrownBy(() -> start(server.ftpPort(), 0, null, withPassword(null)))
                .isInstanceOf(PumphouseException.class)
                .hasMessageContainingAll("cannot listen on 127.0.0.1:" + server.ftpPort(), "'ftpPort'");
        assertThatThrownBy(() -> start(0, server.sftpPort(), null, withPassword(null)))
                .isInstanceOf(PumphouseException.class)
                .hasMessageContaining("'sftpPort'");
        assertThat(underWay).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"..", ".", ".uploads", "a/../../b"})
    void aUsersFolderLiesInsideTheServers(String name) {
        assertThatThrownBy(() -> start(0, 0, null, withPassword(name)))
                .hasMessageContaining("cannot be a user's folder");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "id.pub", "ssh-ed25519 AAAA", "-----BEGIN OPENSSH PRIVATE KEY-----\nsecret"})
    void aBadPublicKeyIsExplained(String key) {
        assertThatThrownBy(() -> start(0, 0, null, new DropServerSettings.User(null, key, null)))
                .hasMessageContaining("is not an SSH public key")
                .hasNoCause();
    }

    @ParameterizedTest
    @ValueSource(strings = {"rsa:2048", "ec -pkeyopt ec_paramgen_curve:P-256"})
    void servesTheOwnersCertificate(String algorithm) throws Exception {
        run(
                "openssl req -x509 -nodes -subj /CN=own -addext subjectAltName=IP:127.0.0.1 -keyout own.key -out own.pem -newkey %s"
                        .formatted(algorithm)
                        .split(" "));
        run("openssl pkcs12 -export -in own.pem -inkey own.key -out own.p12 -passout pass:sesame".split(" "));
        for (DropServerSettings.Certificate own : List.of(
                new DropServerSettings.Certificate("own.pem", "own.key", null),
                new DropServerSettings.Certificate("own.p12", null, "sesame"))) {
            server.close();
            server = start(0, null, own, withPassword(null));
            assertThat(server.certificateFile()).hasSameTextualContentAs(folder.resolve("own.pem"));
            assertThat(ftps().printWorkingDirectory()).isEqualTo("/");
        }
        assertThatThrownBy(() -> start(
                        0, null, new DropServerSettings.Certificate("own.p12", null, "guess"), withPassword(null)))
                .hasMessageContaining("own.p12 cannot be used")
                .hasMessageNotContaining("guess");
        assertThatThrownBy(() -> start(
                        0,
                        null,
                        new DropServerSettings.Certificate("own.pem", state + "/ssh-host-key", null),
                        withPassword(null)))
                .hasMessageContaining("the key is not that of its first certificate");
    }
}

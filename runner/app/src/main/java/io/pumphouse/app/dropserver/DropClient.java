package io.pumphouse.app.dropserver;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClientFactory;

/** An SFTP session with a server whose host key is known. */
public final class DropClient implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final SshClient client = SshClient.setUpDefaultClient();
    private final SftpClient sftp;

    DropClient(InetSocketAddress server, String fingerprint, String user, String password) throws IOException {
        client.setServerKeyVerifier(
                (session, address, key) -> KeyUtils.getFingerPrint(key).equals(fingerprint));
        // Nothing is taken from ~/.ssh.
        client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
        client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
        client.start();
        try {
            ClientSession session =
                    client.connect(user, server).verify(PATIENCE).getSession();
            session.addPasswordIdentity(password);
            session.auth().verify(PATIENCE);
            sftp = SftpClientFactory.instance().createSftpClient(session);
        } catch (IOException | RuntimeException e) {
            client.stop();
            throw e;
        }
    }

    /** Sends {@code file} to a drop server on this machine, as {@code name} in the user's folder. */
    public static void upload(DropServer server, String user, String password, Path file, String name) {
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), server.sftpPort());
        try (DropClient client = new DropClient(address, server.hostKeyFingerprint(), user, password);
                InputStream in = Files.newInputStream(file)) {
            // Closing delivers the file, so the stream stays open if the copy fails.
            OutputStream out = client.sftp().write(name);
            in.transferTo(out);
            out.close();
        } catch (IOException e) {
            throw new PumphouseException(ErrorCode.IO_FAILED, null, "cannot upload " + file + ": " + e.getMessage(), e);
        }
    }

    SftpClient sftp() {
        return sftp;
    }

    @Override
    public void close() {
        client.stop();
    }
}

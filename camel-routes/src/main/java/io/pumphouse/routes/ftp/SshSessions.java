package io.pumphouse.routes.ftp;

import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.routes.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import org.apache.camel.LoggingLevel;
import org.apache.camel.component.file.remote.SftpConfiguration;
import org.apache.camel.component.file.remote.SftpEndpoint;
import org.apache.camel.component.file.remote.SftpOperations;

/** Opens the SSH sessions that Camel sets up, with a host key check of our own. */
final class SshSessions extends SftpOperations {
    private SshSessions() {}

    static Session open(Server server) throws IOException {
        Session session = new SshSessions().create(server);
        HostKeyCheck hostKey = new HostKeyCheck(server, session.getHostKeyRepository());
        session.setHostKeyRepository(hostKey);
        session.setDaemonThread(true);
        // One try, so that a wrong password does not lock the account.
        session.setConfig("NumberOfPasswordPrompts", "1");
        session.setConfig("MaxAuthTries", "2");
        try {
            // With no keep-alive, silence ends the session, even if only the server's disk has stalled.
            session.setServerAliveCountMax(0);
            session.setTimeout(server.timeoutMillis());
            session.connect(server.timeoutMillis());
            return session;
        } catch (JSchException e) {
            hostKey.explain();
            if (String.valueOf(e.getMessage()).matches("(?is)(USER)?AUTH (fail|cancel).*|.*too many auth.*")) {
                throw server.loginRefused(String.valueOf(e.getMessage()));
            }
            throw new IOException(e);
        }
    }

    private Session create(Server server) {
        ConnectionSettings settings = server.settings();
        SftpConfiguration configuration = CamelSettings.of(server, new SftpConfiguration());
        configuration.setStrictHostKeyChecking("yes");
        configuration.setJschLoggingLevel(LoggingLevel.OFF);
        configuration.setUseUserKnownHostsFile(settings.hostKey() == null && settings.knownHosts() == null);
        configuration.setPreferredAuthentications("password,keyboard-interactive");
        if (settings.knownHosts() != null) {
            configuration.setKnownHosts(read(server, "knownHosts", settings.knownHosts()));
        }
        if (settings.privateKey() != null) {
            configuration.setPrivateKey(read(server, "privateKey", settings.privateKey()));
            configuration.setPrivateKeyPassphrase(settings.password());
            // The key's passphrase is not for the server to see.
            configuration.setPassword(null);
            configuration.setPreferredAuthentications("publickey");
        }
        setEndpoint(new SftpEndpoint("sftp", null, configuration));
        try {
            return createSession(configuration);
        } catch (JSchException e) {
            throw server.failure(
                    ErrorCode.BAD_SETTING,
                    "'privateKey' or 'knownHosts' cannot be understood; give files in OpenSSH's formats");
        }
    }

    private static byte[] read(Server server, String key, String file) {
        try {
            return Files.readAllBytes(server.base().resolve(file));
        } catch (IOException | InvalidPathException e) {
            // Not quoted, in case the key itself was given.
            throw server.failure(
                    ErrorCode.BAD_SETTING,
                    "the file that '" + key + "' names cannot be read; check its path and permissions");
        }
    }
}

package io.pumphouse.app.dropserver;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.security.KeyPair;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.common.session.SessionContext;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.auth.AsyncAuthException;
import org.apache.sshd.server.auth.password.UserAuthPasswordFactory;
import org.apache.sshd.server.auth.pubkey.UserAuthPublicKeyFactory;
import org.apache.sshd.server.channel.ChannelSession;
import org.apache.sshd.server.channel.ChannelSessionFactory;
import org.apache.sshd.server.command.Command;
import org.apache.sshd.server.forward.RejectAllForwardingFilter;
import org.apache.sshd.sftp.SftpModuleProperties;
import org.apache.sshd.sftp.server.DirectoryHandle;
import org.apache.sshd.sftp.server.SftpErrorStatusDataHandler;
import org.apache.sshd.sftp.server.SftpFileSystemAccessor;
import org.apache.sshd.sftp.server.SftpSubsystemEnvironment;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.apache.sshd.sftp.server.SftpSubsystemProxy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An SSH server that offers SFTP and nothing else. */
final class SftpService {
    private static final Logger LOG = LoggerFactory.getLogger(SftpService.class);
    private static final int MOST_OPEN_FILES = 256;

    private final SshServer server = SshServer.setUpDefaultServer();

    SftpService(String host, int port, KeyPair hostKey, Accounts accounts) {
        server.setHost(host);
        server.setPort(port);
        server.setKeyPairProvider(KeyPairProvider.wrap(hostKey));
        server.setUserAuthFactories(List.of(UserAuthPublicKeyFactory.INSTANCE, UserAuthPasswordFactory.INSTANCE));
        server.setPublickeyAuthenticator((user, key, session) -> accounts.acceptsKey(user, key));
        server.setPasswordAuthenticator((user, password, session) -> {
            if (accounts.acceptsPassword(user, password)) {
                return true;
            }
            LOG.warn("an SFTP login from {} failed", session.getClientAddress());
            throw delayedRefusal();
        });
        server.setChannelFactories(List.of(ChannelSessionFactory.INSTANCE));
        server.setForwardingFilter(RejectAllForwardingFilter.INSTANCE);
        server.setFileSystemFactory(new VirtualFileSystemFactory() {
            @Override
            public Path getUserHomeDir(SessionContext session) {
                return accounts.openHome(session.getUsername()).folder();
            }
        });
        server.setSubsystemFactories(List.of(subsystem(accounts)));
        SftpModuleProperties.SFTP_VERSION.set(server, 3);
        SftpModuleProperties.MAX_OPEN_HANDLES_PER_SESSION.set(server, MOST_OPEN_FILES);
        SftpModuleProperties.CLIENT_EXTENSIONS.set(server, "");
        SftpModuleProperties.OPENSSH_EXTENSIONS.set(
                server, SftpSession.EXTENSIONS.stream().map(name -> name + "=1").collect(Collectors.joining(",")));
        try {
            server.start();
        } catch (IOException | IllegalArgumentException e) {
            stop();
            throw DropServer.cannotListen("sftpPort", host, port, e);
        }
    }

    int port() {
        return server.getPort();
    }

    void stop() {
        try {
            server.close();
        } catch (IOException e) {
            LOG.warn("the SFTP server did not stop cleanly: {}", e.toString());
        }
    }

    /** Sleeping instead would hold up a thread that all sessions share. */
    private static AsyncAuthException delayedRefusal() {
        AsyncAuthException answer = new AsyncAuthException();
        CompletableFuture.delayedExecutor(Accounts.FAILED_LOGIN_DELAY_MILLIS, TimeUnit.MILLISECONDS)
                .execute(() -> answer.setAuthed(false));
        return answer;
    }

    private static SftpSubsystemFactory subsystem(Accounts accounts) {
        SftpSubsystemFactory factory = new SftpSubsystemFactory() {
            @Override
            public Command createSubsystem(ChannelSession channel) {
                return new SftpSession(
                        channel, this, accounts.openHome(channel.getSession().getUsername()));
            }
        };
        factory.setErrorStatusDataHandler(new SftpErrorStatusDataHandler() {
            @Override
            public String resolveErrorMessage(
                    SftpSubsystemEnvironment session,
                    int id,
                    Throwable failure,
                    int status,
                    int command,
                    Object... arguments) {
                return Refusal.explain(failure);
            }
        });
        factory.setFileSystemAccessor(new SftpFileSystemAccessor() {
            @Override
            @SuppressWarnings("StreamResourceLeak") // The directory's handle closes it.
            public DirectoryStream<Path> openDirectory(
                    SftpSubsystemProxy session,
                    DirectoryHandle handle,
                    Path folder,
                    String handleName,
                    LinkOption... options)
                    throws IOException {
                return Files.newDirectoryStream(folder, file -> !Files.isSymbolicLink(file));
            }
        });
        return factory;
    }
}

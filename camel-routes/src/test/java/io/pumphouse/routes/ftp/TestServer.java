package io.pumphouse.routes.ftp;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.Location;
import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.settings.Name;
import io.pumphouse.engine.config.Folder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.apache.ftpserver.FtpServer;
import org.apache.ftpserver.FtpServerFactory;
import org.apache.ftpserver.command.CommandFactoryFactory;
import org.apache.ftpserver.ftplet.DefaultFtpReply;
import org.apache.ftpserver.ftplet.DefaultFtplet;
import org.apache.ftpserver.ftplet.FtpException;
import org.apache.ftpserver.ftplet.FtpRequest;
import org.apache.ftpserver.ftplet.FtpSession;
import org.apache.ftpserver.ftplet.FtpletResult;
import org.apache.ftpserver.listener.Listener;
import org.apache.ftpserver.listener.ListenerFactory;
import org.apache.ftpserver.ssl.SslConfigurationFactory;
import org.apache.ftpserver.usermanager.impl.BaseUser;
import org.apache.ftpserver.usermanager.impl.ConcurrentLoginPermission;
import org.apache.ftpserver.usermanager.impl.WritePermission;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.session.ServerSession;
import org.apache.sshd.sftp.server.FileHandle;
import org.apache.sshd.sftp.server.SftpEventListener;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.jspecify.annotations.Nullable;

/** A real server on loopback, whose connection's folder is {@link #folder}. */
public final class TestServer implements AutoCloseable {
    public enum Protocol {
        LOCAL,
        FTP,
        /** Has no MLST and no REST. */
        OLD_FTP,
        FTPS,
        SFTP
    }

    static final String USER = "loader";
    static final String PASSWORD = "a+b &c%20=)";
    static final KeyPair HOST_KEY = newKey();
    static final KeyPair USER_KEY = newKey();
    private static final String STORE_PASSWORD = "changeit";
    private static final Path KEYS = Path.of("target", "test-keys").toAbsolutePath();

    public final Path folder;
    final CompletableFuture<Void> transferring = new CompletableFuture<>();
    private final Path home;
    private final Protocol protocol;
    private final List<FileStore> stores = new ArrayList<>();
    private @Nullable FtpServer ftp;
    private @Nullable SshServer ssh;
    private int port;
    private volatile CompletableFuture<Void> disk = CompletableFuture.completedFuture(null);

    public TestServer(Protocol protocol, Path home) throws Exception {
        this.protocol = protocol;
        this.home = home;
        folder = Files.createDirectories(home.resolve("in coming"));
        start();
    }

    public void start() throws Exception {
        if (protocol == Protocol.SFTP) {
            startSftp();
        } else if (protocol != Protocol.LOCAL) {
            startFtp();
        }
    }

    public void stop() throws IOException {
        if (ftp != null) {
            ftp.stop();
        }
        if (ssh != null) {
            ssh.stop(true);
        }
    }

    /** From now on the server stays connected, but sends and takes no file's content. */
    void stall() {
        disk = new CompletableFuture<>();
    }

    int port() {
        return port;
    }

    String url() {
        return (protocol == Protocol.OLD_FTP ? "ftp" : protocol.name().toLowerCase(Locale.ROOT)) + "://127.0.0.1:"
                + port + "/in coming";
    }

    public FileStore store() {
        return store(PASSWORD);
    }

    FileStore store(String password) {
        return protocol == Protocol.LOCAL
                ? new Folder("inbox", folder)
                : store(new ConnectionSettings(
                        url(),
                        USER,
                        password,
                        1,
                        protocol == Protocol.SFTP ? fingerprint() : null,
                        null,
                        null,
                        protocol == Protocol.FTPS ? certificate() : null,
                        null,
                        null,
                        null));
    }

    FileStore store(ConnectionSettings settings) {
        FileStore store =
                (FileStore) new FileServerType().create(new Name("inbox", Location.named("test")), settings, home);
        stores.add(store);
        return store;
    }

    static String fingerprint() {
        return KeyUtils.getFingerPrint(HOST_KEY.getPublic());
    }

    /** For another kind of server, with the same {@link #certificate}. */
    public static SSLContext tls() throws IOException, InterruptedException, GeneralSecurityException {
        char[] password = STORE_PASSWORD.toCharArray();
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(keyStore().toFile(), password), password);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }

    public static String certificate() {
        return KEYS.resolve("server.pem").toString();
    }

    @Override
    public void close() throws IOException {
        disk.complete(null);
        stores.forEach(FileStore::close);
        stop();
    }

    private void startFtp() throws IOException, InterruptedException, FtpException {
        ListenerFactory listeners = new ListenerFactory();
        listeners.setServerAddress("127.0.0.1");
        listeners.setPort(port);
        if (protocol == Protocol.FTPS) {
            SslConfigurationFactory tls = new SslConfigurationFactory();
            tls.setKeystoreFile(keyStore().toFile());
            tls.setKeystorePassword(STORE_PASSWORD);
            listeners.setSslConfiguration(tls.createSslConfiguration());
        }
        Listener listener = listeners.createListener();
        FtpServerFactory factory = new FtpServerFactory();
        factory.addListener("default", listener);
        if (protocol == Protocol.OLD_FTP) {
            CommandFactoryFactory commands = new CommandFactoryFactory();
            for (String command : List.of("FEAT", "MLST", "MLSD", "REST")) {
                commands.addCommand(
                        command, (session, context, request) -> session.write(new DefaultFtpReply(502, "unknown")));
            }
            factory.setCommandFactory(commands.createCommandFactory());
        }
        BaseUser user = new BaseUser();
        user.setName(USER);
        user.setPassword(PASSWORD);
        user.setHomeDirectory(home.toString());
        user.setAuthorities(List.of(new WritePermission(), new ConcurrentLoginPermission(0, 0)));
        factory.getUserManager().save(user);
        factory.getFtplets().put("disk", new DefaultFtplet() {
            @Override
            public FtpletResult onUploadStart(FtpSession session, FtpRequest request) {
                return onDownloadStart(session, request);
            }

            @Override
            public FtpletResult onDownloadStart(FtpSession session, FtpRequest request) {
                transferring.complete(null);
                disk.join();
                return FtpletResult.DEFAULT;
            }
        });
        ftp = factory.createServer();
        ftp.start();
        port = listener.getPort();
    }

    private void startSftp() throws IOException {
        ssh = SshServer.setUpDefaultServer();
        ssh.setHost("127.0.0.1");
        ssh.setPort(port);
        ssh.setKeyPairProvider(KeyPairProvider.wrap(HOST_KEY));
        ssh.setPasswordAuthenticator((user, password, session) -> user.equals(USER) && password.equals(PASSWORD));
        ssh.setPublickeyAuthenticator((user, key, session) -> KeyUtils.compareKeys(key, USER_KEY.getPublic()));
        SftpSubsystemFactory sftp = new SftpSubsystemFactory();
        sftp.addSftpEventListener(new SftpEventListener() {
            @Override
            public void writing(
                    ServerSession session,
                    String id,
                    FileHandle file,
                    long offset,
                    byte[] data,
                    int start,
                    int length) {
                reading(session, id, file, offset, data, start, length);
            }

            @Override
            public void reading(
                    ServerSession session,
                    String id,
                    FileHandle file,
                    long offset,
                    byte[] data,
                    int start,
                    int length) {
                transferring.complete(null);
                disk.join();
            }
        });
        ssh.setSubsystemFactories(List.of(sftp));
        ssh.setFileSystemFactory(new VirtualFileSystemFactory(home));
        ssh.start();
        port = ssh.getPort();
    }

    /** Its certificate is for 127.0.0.1, and not for localhost. */
    private static Path keyStore() throws IOException, InterruptedException {
        Path store = Files.createDirectories(KEYS).resolve("server.p12");
        if (!Files.exists(Path.of(certificate()))) {
            Files.deleteIfExists(store);
            keytool(
                    store,
                    "-genkeypair",
                    "-keyalg",
                    "EC",
                    "-dname",
                    "CN=drops",
                    "-ext",
                    "san=ip:127.0.0.1",
                    "-validity",
                    "3650");
            keytool(store, "-exportcert", "-rfc", "-file", certificate());
        }
        return store;
    }

    private static void keytool(Path store, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of(arguments));
        command.addAll(List.of("-keystore", store.toString(), "-storepass", STORE_PASSWORD));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    }

    private static KeyPair newKey() {
        try {
            return KeyPairGenerator.getInstance("EC").generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}

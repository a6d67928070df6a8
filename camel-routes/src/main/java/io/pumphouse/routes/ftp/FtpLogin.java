package io.pumphouse.routes.ftp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.connection.FileStore;
import io.pumphouse.routes.server.Server;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.component.file.GenericFileOperationFailedException;
import org.apache.camel.component.file.remote.FtpConfiguration;
import org.apache.camel.component.file.remote.FtpEndpoint;
import org.apache.camel.component.file.remote.FtpsConfiguration;
import org.apache.camel.component.file.remote.FtpsEndpoint;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.commons.net.ftp.FTPFile;
import org.apache.commons.net.ftp.FTPReply;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A login over FTP or FTPS. Camel opens it. The acts go to its client, as Camel's operations hide the replies. */
final class FtpLogin implements Login {
    private static final Logger LOG = LoggerFactory.getLogger(FtpLogin.class);
    // A full server may answer with the code for a wrong password.
    private static final Pattern BUSY = Pattern.compile("(?i)maximum|too many (conn|user|client)");
    private static final int TLS_FAILED = 522;
    private static final Pattern NO_CHILD = Pattern.compile("(?i)(^|;)type=[cp]dir;");

    // Never started: it only lends Camel a thread to connect on.
    private static final CamelContext CAMEL = new DefaultCamelContext();

    private final FTPClient client;
    private boolean listsExactly;
    private volatile Closeable transfer = () -> {};

    private FtpLogin(FTPClient client) {
        this.client = client;
    }

    static Login open(Server server) throws IOException {
        FtpLogin login = new FtpLogin(server.scheme().equals("ftps") ? FtpsClient.of(server) : new FTPClient());
        try {
            login.connect(server);
            return login;
        } catch (IOException | RuntimeException e) {
            login.close();
            throw e;
        }
    }

    private void connect(Server server) throws IOException {
        client.setControlEncoding(UTF_8.name());

        FtpEndpoint<FTPFile> endpoint = client instanceof FtpsClient
                ? new FtpsEndpoint("ftps", null, CamelSettings.of(server, new FtpsConfiguration()))
                : new FtpEndpoint<>("ftp", null, CamelSettings.of(server, new FtpConfiguration()));
        endpoint.setCamelContext(CAMEL);
        endpoint.setFtpClient(client);
        endpoint.setMaximumReconnectAttempts(0);
        endpoint.setReconnectDelay(1);
        try {
            endpoint.createRemoteFileOperations().connect(endpoint.getConfiguration(), null);
        } catch (Exception e) {
            if (client instanceof FtpsClient secure) {
                secure.explain(e);
            }
            if (e instanceof GenericFileOperationFailedException failed
                    && failed.getCode() >= FTPReply.NOT_LOGGED_IN
                    && !BUSY.matcher(failed.getReason()).find()) {
                throw server.loginRefused(failed.getReason());
            }
            throw new IOException(
                    FTPReply.isNegativePermanent(client.getReplyCode()) ? client.getReplyString() : Server.deepest(e));
        }
        client.setTcpNoDelay(true);
        client.sendCommand("OPTS", "UTF8 ON");
        listsExactly = client.hasFeature("MLST");
    }

    @Override
    public String home() throws IOException {
        String home = client.printWorkingDirectory();
        require(home != null);
        return home;
    }

    @Override
    public boolean isFolder(String path) throws IOException {
        return answered(client.changeWorkingDirectory(path));
    }

    @Override
    public List<FileStore.Entry> list(String folder) throws IOException {
        // Listed from inside, since servers read a path after LIST as options and wildcards.
        if (!isFolder(folder)) {
            return List.of();
        }
        FTPFile[] files = listsExactly ? client.mlistDir() : client.listFiles();
        require(FTPReply.isPositiveCompletion(client.getReplyCode()));
        return Arrays.stream(files)
                .filter(file -> !NO_CHILD.matcher(file.getRawListing()).find())
                .map(FtpLogin::entry)
                .toList();
    }

    @Override
    public Optional<FileStore.Entry> stat(String path) throws IOException {
        // Some servers read wildcards after MLST too.
        if (!listsExactly || path.contains("*") || path.contains("?")) {
            return list(FileStore.folderOf(path) + "/").stream()
                    .filter(entry -> entry.path().equals(FileStore.nameOf(path)))
                    .findFirst();
        }
        FTPFile file = client.mlistFile(path);
        if (!answered(FTPReply.isPositiveCompletion(client.getReplyCode()))) {
            return Optional.empty();
        }
        // The parser gives nothing for some servers' way of showing a link.
        return Optional.of(
                file == null ? new FileStore.Entry(path, FileStore.Kind.OTHER, 0, Instant.EPOCH) : entry(file));
    }

    @Override
    public void read(String path, long offset, OutputStream target) throws IOException {
        boolean restarts = offset > 0 && client.hasFeature("REST");
        client.setRestartOffset(restarts ? offset : 0);
        try (InputStream in = client.retrieveFileStream(path)) {
            require(in != null);
            transfer = in;
            in.skipNBytes(restarts ? 0 : offset);
            in.transferTo(target);
        }
        // Only this reply tells a whole file from one that was cut off.
        require(client.completePendingCommand());
    }

    @Override
    public void write(String path, FileStore.Content content) throws IOException {
        try (OutputStream out = client.storeFileStream(path)) {
            require(out != null);
            transfer = out;
            content.writeTo(out);
        }
        require(client.completePendingCommand());
        if (client instanceof FtpsClient) {
            // An upload spends the TLS 1.3 ticket and reads no new one, so the next transfer could not resume the
            // session.
            close();
        }
    }

    @Override
    public void delete(String path) throws IOException {
        require(client.deleteFile(path));
    }

    @Override
    public void rename(String from, String to) throws IOException {
        require(client.rename(from, to));
    }

    @Override
    public void makeFolder(String path) throws IOException {
        require(client.makeDirectory(path));
    }

    @Override
    public void removeFolder(String path) throws IOException {
        // Some servers keep the folder that a login stands in.
        isFolder(FileStore.folderOf(path) + "/");
        if (!client.removeDirectory(path)) {
            throw new Refusal(client.getReplyString());
        }
    }

    @Override
    public boolean isOpen() {
        return client.isConnected();
    }

    @Override
    public boolean isAlive() {
        try {
            return client.sendNoOp();
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    public void close() {
        Closeable data = transfer;
        try (data) {
            client.disconnect();
        } catch (IOException e) {
            LOG.debug("could not close an FTP connection: {}", e.toString());
        }
    }

    private void require(boolean done) throws IOException {
        if (!answered(done)) {
            throw new Refusal(client.getReplyString());
        }
    }

    /** Passes on a yes or a lasting no. A "not now" is an outage. */
    private boolean answered(boolean yes) throws IOException {
        if (!yes && (!FTPReply.isNegativePermanent(client.getReplyCode()) || client.getReplyCode() == TLS_FAILED)) {
            throw new IOException(client.getReplyString());
        }
        return yes;
    }

    private static FileStore.Entry entry(FTPFile file) {
        return new FileStore.Entry(
                file.getName(),
                file.isFile() ? FileStore.Kind.FILE : file.isDirectory() ? FileStore.Kind.FOLDER : FileStore.Kind.OTHER,
                file.getSize(),
                requireNonNullElse(file.getTimestampInstant(), Instant.EPOCH));
    }
}

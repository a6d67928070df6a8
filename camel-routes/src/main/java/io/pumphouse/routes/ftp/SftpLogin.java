package io.pumphouse.routes.ftp;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SftpATTRS;
import com.jcraft.jsch.SftpException;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.routes.server.Server;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A login over SFTP. It has its own channel, as Camel's operations cannot read from an offset or remove a folder. */
final class SftpLogin implements Login {
    @FunctionalInterface
    private interface Request {
        void send() throws SftpException;
    }

    private final Session session;
    private final ChannelSftp channel;

    private SftpLogin(Session session, ChannelSftp channel) {
        this.session = session;
        this.channel = channel;
    }

    static Login open(Server server) throws IOException {
        Session session = SshSessions.open(server);
        try {
            ChannelSftp channel = (ChannelSftp) session.openChannel("sftp");
            channel.connect(server.timeoutMillis());
            return new SftpLogin(session, channel);
        } catch (JSchException e) {
            session.disconnect();
            throw new IOException(e);
        }
    }

    @Override
    public String home() throws IOException {
        try {
            return channel.getHome();
        } catch (SftpException e) {
            throw failure(e);
        }
    }

    @Override
    public boolean isFolder(String path) throws IOException {
        try {
            return channel.stat(literal(path)).isDir();
        } catch (SftpException e) {
            requireMissing(e);
            return false;
        }
    }

    @Override
    public List<FileStore.Entry> list(String folder) throws IOException {
        try {
            return channel.ls(literal(folder)).stream()
                    .map(found -> entry(found.getFilename(), found.getAttrs()))
                    .toList();
        } catch (SftpException e) {
            requireMissing(e);
            return List.of();
        }
    }

    @Override
    public Optional<FileStore.Entry> stat(String path) throws IOException {
        try {
            return Optional.of(entry(FileStore.nameOf(path), channel.lstat(literal(path))));
        } catch (SftpException e) {
            requireMissing(e);
            return Optional.empty();
        }
    }

    @Override
    public void read(String path, long offset, OutputStream target) throws IOException {
        send(() -> channel.get(literal(path), target, null, ChannelSftp.RESUME, offset));
    }

    @Override
    public void write(String path, FileStore.Content content) throws IOException {
        try (OutputStream out = channel.put(literal(path))) {
            content.writeTo(out);
            // Closing hides the server's refusal of the last writes.
            out.flush();
        } catch (SftpException e) {
            throw failure(e);
        } catch (IOException e) {
            throw e.getCause() instanceof SftpException answer ? failure(answer) : e;
        }
    }

    @Override
    public void delete(String path) throws IOException {
        send(() -> channel.rm(literal(path)));
    }

    @Override
    public void rename(String from, String to) throws IOException {
        send(() -> channel.rename(literal(from), literal(to)));
    }

    @Override
    public void makeFolder(String path) throws IOException {
        send(() -> channel.mkdir(path));
    }

    @Override
    public void removeFolder(String path) throws IOException {
        send(() -> channel.rmdir(literal(path)));
    }

    @Override
    public boolean isOpen() {
        return channel.isConnected();
    }

    @Override
    public boolean isAlive() {
        try {
            return isOpen() && channel.realpath(".") != null;
        } catch (SftpException e) {
            return false;
        }
    }

    @Override
    public void close() {
        session.disconnect();
    }

    /** Every request but mkdir reads wildcards in its path. */
    private static String literal(String path) {
        return path.replaceAll("[\\\\*?]", "\\\\$0");
    }

    private void send(Request request) throws IOException {
        try {
            request.send();
        } catch (SftpException e) {
            throw failure(e);
        }
    }

    private void requireMissing(SftpException failure) throws IOException {
        if (failure.id != ChannelSftp.SSH_FX_NO_SUCH_FILE) {
            throw failure(failure);
        }
    }

    private IOException failure(SftpException failure) {
        return failure.getCause() == null && channel.isConnected()
                ? new Refusal(String.valueOf(failure.getMessage()))
                : new IOException(failure);
    }

    private static FileStore.Entry entry(String name, SftpATTRS found) {
        return new FileStore.Entry(
                name,
                found.isReg() ? FileStore.Kind.FILE : found.isDir() ? FileStore.Kind.FOLDER : FileStore.Kind.OTHER,
                found.getSize(),
                Instant.ofEpochSecond(Integer.toUnsignedLong(found.getMTime())));
    }
}

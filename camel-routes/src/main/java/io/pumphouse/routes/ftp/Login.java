package io.pumphouse.routes.ftp;

import io.pumphouse.api.connection.FileStore;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/**
 * One login to a server, used by one thread at a time. Paths are the server's own absolute ones, and an entry's path is
 * its bare name. Any {@code IOException} but a {@link Refusal} leaves the login unusable.
 */
interface Login extends AutoCloseable {
    /** The server answered no. */
    final class Refusal extends IOException {
        private static final long serialVersionUID = 1L;

        Refusal(String reason) {
            super(reason);
        }
    }

    String home() throws IOException;

    boolean isFolder(String path) throws IOException;

    List<FileStore.Entry> list(String folder) throws IOException;

    /** Does not follow a link. */
    Optional<FileStore.Entry> stat(String path) throws IOException;

    void read(String path, long offset, OutputStream target) throws IOException;

    void write(String path, FileStore.Content content) throws IOException;

    void delete(String path) throws IOException;

    void rename(String from, String to) throws IOException;

    void makeFolder(String path) throws IOException;

    void removeFolder(String path) throws IOException;

    /** Whether it has not been closed from this side. */
    boolean isOpen();

    /** Asks the server. */
    boolean isAlive();

    /** Any thread may call it, to end a transfer. */
    @Override
    void close();
}

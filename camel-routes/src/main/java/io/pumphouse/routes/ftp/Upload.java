package io.pumphouse.routes.ftp;

import io.pumphouse.api.connection.FileStore;
import java.io.IOException;
import java.io.UncheckedIOException;

/** One file on its way to a server, as a draft that is then renamed. */
final class Upload {
    private final String path;
    private final String draft;
    private final String replaced;

    Upload(String path, String owner) {
        this.path = path;
        draft = FileStore.draftOf(path, owner);
        replaced = FileStore.draftOf(draft, owner);
    }

    /** A failure of the content itself comes unchecked, so that it is not taken for the server's. */
    boolean send(Login login, String root, FileStore.Content content) throws IOException {
        login.write(root + draft, out -> {
            WatchedStream watched = new WatchedStream(out);
            try {
                content.writeTo(watched);
            } catch (IOException e) {
                if (watched.failure() == null) {
                    throw new UncheckedIOException(e);
                }
                throw e;
            }
        });
        return true;
    }

    boolean publish(Login login, String root) throws IOException {
        try {
            login.rename(root + draft, root + path);
        } catch (Login.Refusal e) {
            if (login.stat(root + path).isEmpty()) {
                throw e;
            }
            // Some servers rename over no file. The old one is kept until the new one is in place.
            login.rename(root + path, root + replaced);
            try {
                login.rename(root + draft, root + path);
            } catch (Login.Refusal again) {
                login.rename(root + replaced, root + path);
                throw again;
            }
            login.delete(root + replaced);
        }
        return true;
    }

    /** Does not look first, as many servers list no hidden name. */
    boolean discard(Login login, String root) throws IOException {
        login.delete(root + draft);
        return true;
    }
}

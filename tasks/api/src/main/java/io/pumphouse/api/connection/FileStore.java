package io.pumphouse.api.connection;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.Sha256;
import io.pumphouse.api.rows.RowErrors;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A connection that holds files. Paths have {@code /} between their names and start at the store's folder, which is
 * {@code ""}. One that leads out of it, by {@code ..} or by a link, fails as {@code PATH_OUTSIDE_FOLDER}. An outage
 * fails as {@code UNAVAILABLE}.
 */
@Called("a folder or a file server")
public interface FileStore extends NamedConnection {
    enum Kind {
        FILE,
        FOLDER,
        /** A link, a pipe or a device. */
        OTHER
    }

    /** {@code modified} is by the store's clock, and may be in whole minutes. */
    record Entry(String path, Kind kind, long size, Instant modified) {}

    /** Supplies the bytes of a file. It need not close the stream. */
    @FunctionalInterface
    interface Content {
        void writeTo(OutputStream target) throws IOException;
    }

    /** What lies directly in the folder: nothing, if there is no such folder. */
    List<Entry> list(String folder);

    Optional<Entry> stat(String path);

    /**
     * Copies the file's bytes from {@code offset} on. Fails as {@code FILE_NOT_FOUND} if there is no such file.
     *
     * @throws IOException if {@code target} does
     */
    void read(String path, long offset, OutputStream target) throws IOException;

    /** Creates or replaces the local file {@code target}. */
    default void download(String path, Path target) throws IOException {
        try (OutputStream out = Files.newOutputStream(target)) {
            read(path, 0, out);
        }
    }

    /** Creates or replaces a small file, in a folder that exists. */
    void write(String path, byte[] content);

    /**
     * Creates or replaces a file of any size, in a folder that exists. It is written as a hidden draft, and appears
     * whole, by rename, or not at all.
     *
     * @param owner names the draft, so that a repeat writes over what a crash left; a step gives its key
     * @throws IOException if {@code content} does
     */
    void upload(String path, String owner, Content content) throws IOException;

    /** Deletes a file, or a link itself. False if there is no such file. Refuses a folder. */
    boolean delete(String path);

    /** Ends what the interrupted thread {@code user} is waiting for in this store. Another thread calls it. */
    default void abort(Thread user) {}

    /** Renames a file into a folder that exists. False if the file has gone, or the new name is taken. */
    boolean move(String from, String to);

    /** Makes the folder, and those above it, unless they exist. */
    void makeFolder(String folder);

    /** Removes the folder if it exists and is empty. */
    void removeFolder(String folder);

    /** Whether a file appears only once its upload has ended well. */
    default boolean showsOnlyWholeFiles() {
        return false;
    }

    static String join(String folder, String name) {
        return folder.isEmpty() ? name : folder + "/" + name;
    }

    static String folderOf(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    /** The last part of a name that somebody else chose, without control characters. */
    static String bareName(String name) {
        return name.replaceAll("(?s).*[/\\\\]", "").replaceAll("\\p{Cc}", "_");
    }

    static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** Where {@code owner} writes its draft of {@code path}. */
    static String draftOf(String path, String owner) {
        return join(
                folderOf(path), ".pumphouse-" + Sha256.of(owner + "/" + path).substring(0, 32) + ".part");
    }

    static PumphouseException noSuchFile(FileStore store, String path) {
        return new PumphouseException(
                ErrorCode.FILE_NOT_FOUND,
                null,
                "there is no file " + RowErrors.quote(path) + " in '" + store.name() + "'; check its name and folder");
    }

    static PumphouseException unreadable(FileStore store, String path, String reason) {
        return new PumphouseException(
                ErrorCode.UNREADABLE_FILE,
                null,
                RowErrors.quote(path) + " in '" + store.name() + "' cannot be read (" + reason
                        + "); check its permissions");
    }

    static PumphouseException refused(FileStore store, String act, String path, String reason) {
        return new PumphouseException(
                ErrorCode.IO_FAILED,
                Location.named("connection '" + store.name() + "'"),
                "cannot " + act + " " + RowErrors.quote(path) + " (" + reason
                        + "); check the permissions and free space there");
    }
}

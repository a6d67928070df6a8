package io.pumphouse.files.records;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A private temporary folder, which is removed with all that it holds. */
public final class Scratch implements AutoCloseable {
    private static final String PREFIX = "pumphouse-files-";
    private static final Pattern OWNER = Pattern.compile(PREFIX + "(\\d{1,18})-\\d+");
    private static final Duration ABANDONED_AFTER = Duration.ofHours(12);

    private final Path folder;
    private int files;

    static {
        removeAbandoned();
    }

    public Scratch() {
        try {
            folder = Files.createTempDirectory(PREFIX + ProcessHandle.current().pid() + "-");
        } catch (IOException e) {
            throw new PumphouseException(
                    ErrorCode.IO_FAILED,
                    null,
                    "no temporary folder can be made (" + e + "); check the system property java.io.tmpdir",
                    e);
        }
    }

    /** Clears up after processes that were killed. Age is asked too, as another container's processes are unseen. */
    private static void removeAbandoned() {
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(temporary, PREFIX + "*")) {
            for (Path old : folders) {
                Matcher owner = OWNER.matcher(String.valueOf(old.getFileName()));
                long age = System.currentTimeMillis() - old.toFile().lastModified();
                if (owner.matches()
                        && age > ABANDONED_AFTER.toMillis()
                        && ProcessHandle.of(Long.parseLong(owner.group(1))).isEmpty()) {
                    remove(old);
                }
            }
        } catch (IOException | UncheckedIOException e) {
            System.getLogger(Scratch.class.getName())
                    .log(System.Logger.Level.DEBUG, "old temporary files stay: {0}", e.toString());
        }
    }

    /** Makes the folder again, empty, after {@link #close}. */
    public void restore() throws IOException {
        Files.move(Files.createTempDirectory(PREFIX), folder);
    }

    /** A name in the folder that nothing has yet. */
    public synchronized Path newFile() {
        return folder.resolve("file" + ++files);
    }

    private static void remove(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        }
    }

    @Override
    public void close() {
        try {
            if (Files.exists(folder)) {
                remove(folder);
            }
        } catch (IOException e) {
            throw PumphouseException.of(e);
        }
    }
}

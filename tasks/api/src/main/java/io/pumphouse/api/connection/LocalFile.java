package io.pumphouse.api.connection;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file on this machine, which need not exist yet.
 *
 * @param name what its sender calls it, for messages
 * @param home where it was copied from; null if its companions lie beside {@code path}
 */
public record LocalFile(Path path, String name, @Nullable Home home) {
    /** A folder on a server or in an archive. */
    @FunctionalInterface
    public interface Home {
        /** As {@link LocalFile#companion}. */
        Optional<LocalFile> companion(String extension);
    }

    public LocalFile(Path path, String name) {
        this(path, name, null);
    }

    /** The file beside this one that differs only in its extension, such as the memo file of a dBase table. */
    public Optional<LocalFile> companion(String extension) {
        if (home != null) {
            return home.companion(extension);
        }
        Path folder = path.toAbsolutePath().resolveSibling("");
        try (Stream<Path> files = Files.list(folder)) {
            List<String> names =
                    files.map(file -> String.valueOf(file.getFileName())).toList();
            // A link could lead out of the folder that the sender is held to.
            return companionAmong(names, String.valueOf(path.getFileName()), extension)
                    .filter(found -> Files.isRegularFile(folder.resolve(found), LinkOption.NOFOLLOW_LINKS))
                    .map(found -> new LocalFile(folder.resolve(found), withExtension(name, extension)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Which of {@code names} is that companion. Letter case counts only between rivals, as DOS ignored it. */
    public static Optional<String> companionAmong(List<String> names, String name, String extension) {
        String wanted = withExtension(name, extension);
        String stem = withExtension(name, "");
        List<String> alike = names.stream().filter(wanted::equalsIgnoreCase).toList();
        return alike.stream()
                .filter(found -> alike.size() == 1 || found.startsWith(stem))
                .findFirst();
    }

    public static String withExtension(String name, String extension) {
        int dot = name.lastIndexOf('.');
        return (dot > name.lastIndexOf('/') ? name.substring(0, dot) : name) + "." + extension;
    }
}

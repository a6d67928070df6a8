package io.pumphouse.app.copy;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One end of a copy: a file, a table, or all of a database. */
public sealed interface Side {
    record InFile(Path path) implements Side {
        String name() {
            return String.valueOf(path.getFileName());
        }
    }

    record InDatabase(String connection, @Nullable String table) implements Side {}

    /** {@code @connection/table}, {@code @connection}, or else a path. */
    static Side parse(String text) {
        if (!text.startsWith("@")) {
            return new InFile(Path.of(text).toAbsolutePath().normalize());
        }
        String[] parts = text.substring(1).split("/", 2);
        return new InDatabase(parts[0], parts.length == 1 || parts[1].isEmpty() ? null : parts[1]);
    }
}

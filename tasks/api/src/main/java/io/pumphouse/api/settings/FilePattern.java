package io.pumphouse.api.settings;

import io.pumphouse.api.component.Variables;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.Wildcard;
import org.jspecify.annotations.Nullable;

/**
 * A path that may hold wildcards. Only the author's count: a run's values stand for themselves, and cannot lead out of
 * the folder that the package fixed. With no store, the path starts at the folder of the package.
 */
public interface FilePattern {
    /** For a file parameter, {@code sentName} is the name that its sender gave the file. */
    record Files(
            FileStore store, Wildcard pattern, @Nullable String sentName) {
        /** A match's path below the pattern's folder, or the name that its sender gave it. */
        public String nameOf(FileStore.Entry file) {
            return sentName == null ? pattern.relative(file) : FileStore.bareName(sentName);
        }
    }

    record Place(FileStore store, String path) {}

    Files files(Variables variables, @Nullable FileStore store);

    /** The path as that of a folder, in which no character is a wildcard. */
    Place folder(Variables variables, @Nullable FileStore store);
}

package io.pumphouse.migrate;

import io.pumphouse.migrate.draft.Drafts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;

/** Converts one family of legacy files. Found by {@code ServiceLoader}. */
public interface Importer {
    /** The file name endings that it takes: lower case, with the dot. */
    Set<String> extensions();

    /**
     * Adds each of the file's packages with {@link Drafts#add}. A {@code PumphouseException} refuses this file alone.
     *
     * @param file absolute, and no larger than {@link Migration#LARGEST_FILE}
     */
    void convert(Path file, Drafts drafts) throws IOException;
}

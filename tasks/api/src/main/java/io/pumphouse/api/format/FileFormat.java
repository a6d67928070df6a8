package io.pumphouse.api.format;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import java.util.List;

/** A way of keeping rows in a file. Found by {@link java.util.ServiceLoader}. */
public interface FileFormat {
    /** How many of a file's first bytes {@link #recognises} is shown. */
    int HEAD_BYTES = 512;

    enum Match {
        NO,
        /** Nothing speaks against it. Chosen only if no format is certain. */
        POSSIBLE,
        CERTAIN
    }

    String name();

    /** Judges by content, since exports are often misnamed. */
    Match recognises(byte[] head);

    /** Every column is of type {@code cell}, unless the format itself types its columns. */
    RowReader read(LocalFile file, ReadOptions options);

    /** The names of the sheets or tables in the file that hold rows. Empty if the format has only one. */
    default List<String> tables(LocalFile file, ReadOptions options) {
        return List.of();
    }

    /** The endings, in lower case and with no dot, of the file names that it writes. */
    default List<String> writesExtensions() {
        return List.of();
    }

    /** Writes to {@code file.path()}; {@code file.name()} is the name that the file will have. */
    default RowWriter write(LocalFile file, Schema schema, WriteOptions options) {
        throw new UnsupportedOperationException(name() + " files cannot be written");
    }
}

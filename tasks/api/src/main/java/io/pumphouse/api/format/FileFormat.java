package io.pumphouse.api.format;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import java.util.List;

/** A way of keeping rows in a file. Found by {@link java.util.ServiceLoader}. */
public interface FileFormat {
    enum Match {
        NO,
        /** Nothing speaks against it. This is the answer of delimited text, which any other match beats. */
        POSSIBLE,
        /** It is of this general kind, such as XML or a zip archive, though a narrower format may be certain. */
        LIKELY,
        CERTAIN
    }

    String name();

    /** Judges by content, since exports are often misnamed. It looks past the head only if the head invites it. */
    Match recognises(Specimen specimen);

    /** Whether a file that starts so, as {@link Specimen#head}, is a table of this format with a memo file. */
    default boolean hasMemoFile(String head) {
        return false;
    }

    /** Every column is of type {@code cell}, unless the format itself types its columns. */
    RowReader read(LocalFile file, ReadOptions options);

    /** The names of the sheets or tables in the file that hold rows. Empty if the format has only one. */
    default List<String> tables(LocalFile file, ReadOptions options) {
        return List.of();
    }

    /** The setting of {@code read} that picks one of {@link #tables}. */
    default String tableSetting() {
        return "sheet";
    }

    /** The endings, in lower case and with no dot, of the file names that it writes. */
    default List<String> writesExtensions() {
        return List.of();
    }

    /**
     * Writes to {@code file.path()}; {@code file.name()} is the name that the file will have. Its {@link
     * LocalFile#companion} is where to write a memo file.
     */
    default RowWriter write(LocalFile file, Schema schema, WriteOptions options) {
        throw new PumphouseException(
                ErrorCode.BAD_SETTING,
                Location.named(file.name()),
                "the format '" + name() + "' can be read but not written; choose another");
    }

    /** Whether {@link #write} takes {@code table}. It then finds at its path a copy of any file that it replaces. */
    default boolean addsTables() {
        return false;
    }
}

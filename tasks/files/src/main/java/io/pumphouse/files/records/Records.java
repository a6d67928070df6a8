package io.pumphouse.files.records;

import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.Vector;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file's records, one at a time. {@link RecordReader} makes batches of them. */
public interface Records extends Closeable {
    List<Column> columns();

    /** Moves to the next record, and returns its number, which counts from 1, or 0 at the end. */
    long advance() throws IOException;

    /** Copies one value of the current record. May throw {@link BadValue}. */
    void read(int column, Vector into, int row) throws IOException;

    /** From 0 to 1, or NaN. */
    double progress();

    /** The table's name, in a file that has several. */
    default @Nullable String table() {
        return null;
    }
}

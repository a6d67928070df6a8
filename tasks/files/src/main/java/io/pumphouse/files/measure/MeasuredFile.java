package io.pumphouse.files.measure;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.files.records.Scratch;
import java.io.IOException;
import java.util.List;

/** A file whose columns must be declared, with their sizes, before its first row. */
public interface MeasuredFile {
    /** Notes the values that it cannot hold. No cells are left untyped, here or below. */
    default void check(Batch batch, RowErrors errors) {}

    /** Sees each batch that is to be written. */
    default void measure(Batch batch) {}

    /** Writes the whole file. */
    void write(List<Measure> columns, SpooledRows rows, Scratch scratch) throws IOException;
}

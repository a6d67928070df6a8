package io.pumphouse.files.measure;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.files.records.Scratch;
import java.io.IOException;
import java.util.List;

/** A file whose columns must be declared, with their sizes, before its first row. */
public interface MeasuredFile {
    /** Sees each batch, with no cells left untyped, while its rows' places are known. It fails what it cannot hold. */
    default void inspect(Batch batch) {}

    /** Writes the whole file. */
    void write(List<Measure> columns, SpooledRows rows, Scratch scratch) throws IOException;
}

package io.pumphouse.database;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import java.sql.SQLException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A result that is being read. */
public interface Rows extends AutoCloseable {
    /** Few rows, since nothing is known yet of how wide they are. */
    int FIRST_FETCH = 8;

    Schema schema();

    /** The next batch, or null at the end. */
    @Nullable
    Batch next() throws SQLException;

    /** Says how to read the same rows again, for columns whose type only the whole result can tell. */
    default void rereadBy(Supplier<RowReader> again) {}

    /** Fixes how many rows are fetched at a time, where they are fetched rather than streamed. */
    default void fetchSize(int rows) {}

    @Override
    void close() throws SQLException;
}

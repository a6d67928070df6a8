package io.pumphouse.database;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Schema;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A result that is being read. */
interface Rows extends AutoCloseable {
    Schema schema();

    /** The next batch, or null at the end. */
    @Nullable
    Batch next() throws SQLException;

    @Override
    void close() throws SQLException;
}

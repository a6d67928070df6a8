package io.pumphouse.database;

import io.pumphouse.api.rows.Batch;
import java.sql.SQLException;

/** A database's fastest way to add rows. */
public interface TableWriter {
    void write(Batch batch) throws SQLException;

    /** Stores every row written so far, and frees the connection for other statements. More rows may follow. */
    default void flush() throws SQLException {}

    /** Drops any rows that are not yet stored. */
    void close() throws SQLException;
}

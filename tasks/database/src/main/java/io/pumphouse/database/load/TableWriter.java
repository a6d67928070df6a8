package io.pumphouse.database.load;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowErrors;
import java.sql.SQLException;
import java.util.List;

/** A database's fastest way to add rows. A {@link Refusal} from any method concerns the rows since the last flush. */
public interface TableWriter {
    /** Notes the rows that the table is sure to refuse or would alter. They must not be written. */
    default void screen(Batch batch, RowErrors errors) {}

    void write(Batch batch) throws SQLException;

    /**
     * Stores the rows written so far, and frees the connection for other statements. More rows may follow.
     *
     * @return the rows that it left out by itself, having stored the others
     */
    List<Refusal> flush() throws SQLException;

    /** Drops the rows that are not yet stored, and frees the connection. More rows may follow. */
    default void abandon() throws SQLException {}

    /** Called once the last rows have been flushed. */
    default void finish() throws SQLException {}

    /** Lets go of what it holds, finished or not. */
    default void close() throws SQLException {
        abandon();
    }
}

package io.pumphouse.api.connection;

import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowWriter;
import java.util.List;

/** Rows on their way into a table. The database may answer for a batch only some batches later. */
public interface TableLoad extends RowWriter {
    /**
     * The refused rows of each batch that has been answered for since the last call, in the order of writing. After
     * {@link #finish} every batch has been. Errors name the table's columns. A load that has failed still tells
     * what it had found.
     */
    List<RowErrors> answers();

    /** Has the database answer for every batch so far. */
    void flush();
}

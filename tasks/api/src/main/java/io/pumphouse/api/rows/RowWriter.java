package io.pumphouse.api.rows;

/** Takes batches of the schema that it was opened with, from one thread at a time. */
public interface RowWriter extends AutoCloseable {
    /** Notes the values that a file cannot hold. Their rows must be left out of what {@link #write} is given. */
    default void check(Batch batch, RowErrors errors) {}

    void write(Batch batch);

    /** Sends whatever is still held. Closing without this abandons the rows. */
    void finish();

    @Override
    void close();
}

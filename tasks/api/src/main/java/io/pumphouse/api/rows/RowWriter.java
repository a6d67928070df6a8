package io.pumphouse.api.rows;

/** Takes batches of the schema that it was opened with, from one thread at a time. */
public interface RowWriter extends AutoCloseable {
    void write(Batch batch);

    /** Sends whatever is still held. Closing without this abandons the rows. */
    void finish();

    @Override
    void close();
}

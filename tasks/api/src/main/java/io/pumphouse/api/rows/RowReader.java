package io.pumphouse.api.rows;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A stream of batches, used by one thread at a time. */
public interface RowReader extends AutoCloseable {
    Schema schema();

    /**
     * The next batch, or null at the end. A batch may be empty.
     *
     * @param rejects takes rows that cannot be put in a batch at all, such as a line with too many fields
     */
    @Nullable
    Batch next(Consumer<RejectedRow> rejects);

    /** The share of the input read so far, from 0 to 1, or NaN if that is unknown. */
    default double progress() {
        return Double.NaN;
    }

    @Override
    void close();
}

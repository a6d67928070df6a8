package io.pumphouse.api.rows;

import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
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

    /** The columns of each further output, such as a totals row or nested records, by its name. */
    default Map<String, Schema> sideOutputs() {
        return Map.of();
    }

    /** Hands over the rows of further outputs that have been read since the last call. Call it after each {@link #next}, the last too. */
    default void drainSideOutputs(BiConsumer<String, Batch> outputs) {}

    /** How a spreadsheet shows where a column of the last batch lies, such as {@code C}, if it has such a place. */
    default Optional<String> columnLetters(int column) {
        return Optional.empty();
    }

    /** The share of the input read so far, from 0 to 1, or NaN if that is unknown. */
    default double progress() {
        return Double.NaN;
    }

    /** Asks a reader that fetches rows from a server to fetch this many at a time. */
    default void fetchSize(int rows) {}

    @Override
    void close();
}

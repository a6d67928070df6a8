package io.pumphouse.api.connection;

import io.pumphouse.api.connection.Table.TableColumn;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a table keeps a slowly changing dimension. The load's key is the business key, and its rows hold the attributes
 * and, in {@code validFrom}, the moment at which each takes effect.
 *
 * @param overwritesAll whether overwriting reaches a key's closed versions too
 * @param flagWords what a flag column of text holds for yes and for no
 * @param counts is told the totals when the load is finished
 */
public record DimensionLayout(
        List<TableColumn> fixed,
        List<TableColumn> overwritten,
        List<TableColumn> historical,
        boolean overwritesAll,
        @Nullable TableColumn validFrom,
        @Nullable TableColumn validTo,
        @Nullable TableColumn current,
        @Nullable TableColumn inferred,
        List<String> flagWords,
        Consumer<Counts> counts) {
    public record Counts(long added, long changed, long unchanged) {}
}

package io.pumphouse.api.connection;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How rows are put in a table.
 *
 * @param key if not empty, a row whose values in these columns are already in the table updates the rows that have them
 * @param mostRefused how many refused rows are left out; one more fails the transaction
 * @param batchSize the most rows sent in one bulk operation; 0 leaves that to the database
 * @param keepNulls false to give a column's default in place of null
 * @param dimension if given, rows are merged by their key as it says
 */
public record LoadOptions(
        List<Table.TableColumn> key,
        long mostRefused,
        int batchSize,
        boolean keepNulls,
        boolean checkConstraints,
        @Nullable DimensionLayout dimension) {
    public static final LoadOptions PLAIN = new LoadOptions(List.of(), 0, 0, true, true, null);
}

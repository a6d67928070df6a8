package io.pumphouse.pump.aggregate;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.pump.keys.KeyNumbers;

/** Works out one summary for every group. Groups are numbered from 0. */
interface Accumulator extends AutoCloseable {
    int NO_GROUP = KeyNumbers.ABSENT;

    void growTo(int groups);

    /** Takes the values, none of them null, of the rows that have a group. */
    void add(Batch rows, Vector values, int[] groups);

    /** Called after the last {@link #add}. */
    default void finish() {}

    /** The results of {@code count} groups. A result that does not fit its type is noted by its place among them. */
    Vector results(int first, int count, RowErrors errors);

    long bytes();

    @Override
    default void close() {}
}

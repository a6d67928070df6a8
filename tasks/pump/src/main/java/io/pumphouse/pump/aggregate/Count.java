package io.pumphouse.pump.aggregate;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import java.util.Arrays;

/** Counts values. */
final class Count implements Accumulator {
    private long[] counts = {};

    @Override
    public void growTo(int groups) {
        counts = Arrays.copyOf(counts, groups);
    }

    @Override
    public void add(Batch rows, Vector values, int[] groups) {
        for (int group : groups) {
            if (group != NO_GROUP) {
                counts[group]++;
            }
        }
    }

    void increment(int group) {
        counts[group]++;
    }

    long of(int group) {
        return counts[group];
    }

    @Override
    public Vector results(int first, int count, RowErrors errors) {
        LongVector results = new LongVector(DataType.LONG, count);
        for (int i = 0; i < count; i++) {
            results.set(i, counts[first + i]);
        }
        return results;
    }

    @Override
    public long bytes() {
        return (long) Long.BYTES * counts.length;
    }
}

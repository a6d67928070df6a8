package io.pumphouse.pump.aggregate;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import java.util.Arrays;
import java.util.BitSet;

/** The floating-point summaries. The spread is a sample's, by Welford's method, which large values do not swamp. */
final class Moments implements Accumulator {
    private final Summary summary;
    private final Column result;
    private final boolean spreads;
    private final Count counts = new Count();
    private final BitSet hadInfinity = new BitSet();
    // The sum or, for a spread, the mean so far.
    private double[] totals = {};
    private double[] squares = {};

    Moments(Summary summary, Column result) {
        this.summary = summary;
        this.result = result;
        spreads = summary == Summary.STDDEV || summary == Summary.VARIANCE;
    }

    @Override
    public void growTo(int groups) {
        counts.growTo(groups);
        totals = Arrays.copyOf(totals, groups);
        squares = Arrays.copyOf(squares, spreads ? groups : 0);
    }

    @Override
    public void add(Batch rows, Vector values, int[] groups) {
        for (int row = 0; row < groups.length; row++) {
            int group = groups[row];
            if (group == NO_GROUP) {
                continue;
            }
            double value = valueOf(values, row);
            counts.increment(group);
            if (!Double.isFinite(value)) {
                hadInfinity.set(group);
            }
            if (spreads) {
                double distance = value - totals[group];
                totals[group] += distance / counts.of(group);
                squares[group] += distance * (value - totals[group]);
            } else {
                totals[group] += value;
            }
        }
    }

    private static double valueOf(Vector values, int row) {
        if (values instanceof DecimalVector decimals) {
            return decimals.isCompact(row)
                    ? (double) decimals.unscaled(row) / DecimalVector.powerOfTen(decimals.scale(row))
                    : decimals.get(row).doubleValue();
        }
        return values instanceof LongVector longs ? (double) longs.get(row) : ((DoubleVector) values).get(row);
    }

    @Override
    public Vector results(int first, int count, RowErrors errors) {
        DoubleVector results = new DoubleVector(count);
        for (int row = 0; row < count; row++) {
            int group = first + row;
            long values = counts.of(group);
            if (values < (spreads ? 2 : 1)) {
                results.setNull(row);
                continue;
            }
            double value =
                    spreads ? squares[group] / (values - 1) : totals[group] / (summary == Summary.SUM ? 1 : values);
            if (!Double.isFinite(value) && !hadInfinity.get(group)) {
                errors.add(
                        row,
                        ErrorCode.OUT_OF_RANGE,
                        result.name(),
                        "is more than a double holds; scale the values down");
            }
            results.set(row, summary == Summary.STDDEV ? Math.sqrt(value) : value);
        }
        return results;
    }

    @Override
    public long bytes() {
        return counts.bytes() + (long) Double.BYTES * (totals.length + squares.length);
    }
}

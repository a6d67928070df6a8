package io.pumphouse.pump.aggregate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Sums or averages whole numbers and decimals. No sum on the way can overflow, so the rows' order never matters. */
public final class ExactSum implements Accumulator {
    private static final int BYTES_PER_BIG_NUMBER = 112;

    private final Column result;
    private final boolean averages;
    private final Count counts = new Count();
    // A group's sum is its unscaled long, plus whatever had no room there.
    private long[] sums = {};
    private byte[] scales = {};
    private @Nullable BigDecimal[] excess = {};
    private long bigNumbers;

    public ExactSum(Column result, boolean averages) {
        this.result = result;
        this.averages = averages;
    }

    @Override
    public void growTo(int groups) {
        counts.growTo(groups);
        sums = Arrays.copyOf(sums, groups);
        scales = Arrays.copyOf(scales, groups);
        excess = Arrays.copyOf(excess, groups);
    }

    @Override
    public void add(Batch rows, Vector values, int[] groups) {
        counts.add(rows, values, groups);
        for (int row = 0; row < groups.length; row++) {
            if (groups[row] == NO_GROUP) {
                continue;
            }
            if (values instanceof DecimalVector decimals) {
                if (decimals.isCompact(row)) {
                    add(groups[row], decimals.unscaled(row), decimals.scale(row));
                } else {
                    addExcess(groups[row], decimals.get(row));
                }
            } else {
                add(groups[row], ((LongVector) values).get(row), 0);
            }
        }
    }

    private void add(int group, long unscaled, int scale) {
        if (scale > scales[group]) {
            long finer = rescaled(group, sums[group], scales[group], scale);
            sums[group] = finer;
            scales[group] = (byte) scale;
        }
        long term = scale == scales[group] ? unscaled : rescaled(group, unscaled, scale, scales[group]);
        long sum = sums[group] + term;
        if (((sums[group] ^ sum) & (term ^ sum)) < 0) {
            addExcess(group, BigDecimal.valueOf(sums[group], scales[group]));
            sum = term;
        }
        sums[group] = sum;
    }

    /** The value with more places or, if it has no room for them, zero after it has gone to the group's excess. */
    private long rescaled(int group, long unscaled, int from, int to) {
        long factor = DecimalVector.powerOfTen(to - from);
        long product = unscaled * factor;
        if (Math.multiplyHigh(unscaled, factor) == product >> (Long.SIZE - 1)) {
            return product;
        }
        addExcess(group, BigDecimal.valueOf(unscaled, from));
        return 0;
    }

    private void addExcess(int group, BigDecimal value) {
        BigDecimal sofar = excess[group];
        bigNumbers += sofar == null ? 1 : 0;
        excess[group] = sofar == null ? value : sofar.add(value);
    }

    @Override
    public Vector results(int first, int count, RowErrors errors) {
        Vector results = Vector.allocate(result.type(), count);
        for (int row = 0; row < count; row++) {
            int group = first + row;
            if (counts.of(group) == 0) {
                results.setNull(row);
            } else if (averages || excess[group] != null) {
                setBig(results, row, group, errors);
            } else if (results instanceof DecimalVector decimals) {
                decimals.set(row, sums[group], scales[group]);
            } else {
                ((LongVector) results).set(row, sums[group]);
            }
        }
        return results;
    }

    /** A group's sum, or null if it had no values. */
    public @Nullable BigDecimal of(int group) {
        BigDecimal value = BigDecimal.valueOf(sums[group], scales[group]);
        return counts.of(group) == 0 ? null : value.add(requireNonNullElse(excess[group], BigDecimal.ZERO));
    }

    private void setBig(Vector results, int row, int group, RowErrors errors) {
        BigDecimal value = requireNonNull(of(group));
        if (averages) {
            value = value.divide(
                    BigDecimal.valueOf(counts.of(group)), Summary.averageScale(value.scale()), RoundingMode.HALF_UP);
        }
        if (results instanceof DecimalVector decimals && value.precision() <= DataType.MAX_PRECISION) {
            decimals.set(row, value);
        } else if (results instanceof LongVector longs && value.toBigInteger().bitLength() < Long.SIZE) {
            longs.set(row, value.longValueExact());
        } else {
            errors.add(
                    row,
                    ErrorCode.OUT_OF_RANGE,
                    result.name(),
                    "is " + value.toPlainString() + ", more than " + result.type()
                            + " holds; declare the summed column as "
                            + (results instanceof LongVector ? "a decimal" : "a double, or with fewer places"));
        }
    }

    @Override
    public long bytes() {
        return counts.bytes() + (2L * Long.BYTES + 1) * sums.length + bigNumbers * BYTES_PER_BIG_NUMBER;
    }
}

package io.pumphouse.api.convert;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import org.jspecify.annotations.Nullable;

/** Numbers among themselves, and to and from booleans as 1 and 0. */
final class NumberToNumber extends RowConversion {
    private final NumberTarget target;

    NumberToNumber(DataType type, boolean round, @Nullable String column) {
        super(type, column);
        target = new NumberTarget(type, round && type.kind().isNumber());
    }

    @Override
    int convertCommon(Vector input, int first, Vector output) {
        int row = first;
        if (input instanceof DecimalVector decimals) {
            while (row < input.size()
                    && !input.isNull(row)
                    && decimals.isCompact(row)
                    && target.putQuickly(decimals.unscaled(row), decimals.scale(row), output, row)) {
                row++;
            }
        } else if (input instanceof LongVector longs) {
            while (row < input.size() && !input.isNull(row) && target.putQuickly(longs.get(row), 0, output, row)) {
                row++;
            }
        }
        return row;
    }

    @Override
    @Nullable
    Refusal convert(Vector input, int row, Vector output) {
        if (input instanceof LongVector longs) {
            return target.put(longs.get(row), 0, output, row);
        }
        if (input instanceof DecimalVector decimals) {
            return target.put(decimals.get(row), output, row);
        }
        double number = ((DoubleVector) input).get(row);
        if (!Double.isFinite(number)) {
            return target.notANumber();
        }
        int scale = Decimals.shortestScale(number);
        return scale >= 0
                ? target.put(Decimals.unscaled(number, scale), scale, output, row)
                : target.put(Decimals.shortest(number), output, row);
    }
}

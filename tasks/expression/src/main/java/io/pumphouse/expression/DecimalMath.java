package io.pumphouse.expression;

import static io.pumphouse.api.rows.DecimalVector.COMPACT_DIGITS;
import static io.pumphouse.api.rows.DecimalVector.powerOfTen;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Exact decimal kernels. Each row is tried in longs, and goes to BigDecimal only if it does not fit. */
final class DecimalMath {
    private static final int QUOTIENT_PLACES = 18;
    private static final long COMPACT_LIMIT = powerOfTen(COMPACT_DIGITS);
    private static final int SMALL_BITS = 29;
    private static final long TOO_WIDE = Long.MIN_VALUE;

    private DecimalMath() {}

    static void apply(Operator operator, Frame frame, Vector[] inputs, DecimalVector output) {
        DecimalVector left = (DecimalVector) inputs[0];
        DecimalVector right = (DecimalVector) inputs[1];
        for (int row = 0; row < frame.size(); row++) {
            if (!output.isNull(row) && !compact(operator, left, right, row, output)) {
                wide(operator, frame, inputs, row, output);
            }
        }
    }

    private static boolean compact(
            Operator operator, DecimalVector left, DecimalVector right, int row, DecimalVector output) {
        if (!left.isCompact(row) || !right.isCompact(row)) {
            return false;
        }
        if (operator == Operator.MULTIPLY) {
            return store(
                    product(left.unscaled(row), right.unscaled(row)), left.scale(row) + right.scale(row), row, output);
        }
        int scale = Math.max(left.scale(row), right.scale(row));
        long a = atScale(left, row, scale);
        long b = atScale(right, row, scale);
        if (a == TOO_WIDE || b == TOO_WIDE) {
            return false;
        }
        if (operator == Operator.DIVIDE) {
            return b != 0 && exactQuotient(a, b, row, output);
        }
        return store(operator == Operator.ADD ? a + b : a - b, scale, row, output);
    }

    private static boolean exactQuotient(long dividend, long divisor, int row, DecimalVector output) {
        long scaled = dividend;
        for (int scale = 0; scaled != TOO_WIDE; scale++) {
            if (scaled % divisor == 0) {
                return store(scaled / divisor, scale, row, output);
            }
            scaled = product(scaled, 10);
        }
        return false;
    }

    private static void wide(Operator operator, Frame frame, Vector[] inputs, int row, DecimalVector output) {
        BigDecimal a = ((DecimalVector) inputs[0]).get(row);
        BigDecimal b = ((DecimalVector) inputs[1]).get(row);
        if (operator == Operator.DIVIDE && b.signum() == 0) {
            Arithmetic.divisionByZero(frame, inputs, output, row);
            return;
        }
        BigDecimal result = switch (operator) {
            case ADD -> a.add(b);
            case SUBTRACT -> a.subtract(b);
            case MULTIPLY -> a.multiply(b);
            default ->
                a.divide(b, Math.max(QUOTIENT_PLACES, a.scale()), RoundingMode.HALF_UP)
                        .stripTrailingZeros();
        };
        if (result.precision() - result.scale() > DataType.MAX_PRECISION) {
            Arithmetic.overflow(operator, Type.decimal(DataType.MAX_PRECISION, 0), frame, inputs, output, row);
        } else {
            output.set(row, result);
        }
    }

    static int compare(DecimalVector left, DecimalVector right, int row) {
        if (left.isCompact(row) && right.isCompact(row)) {
            int scale = Math.max(left.scale(row), right.scale(row));
            long a = atScale(left, row, scale);
            long b = atScale(right, row, scale);
            if (a != TOO_WIDE && b != TOO_WIDE) {
                return Long.compare(a, b);
            }
        }
        return left.get(row).compareTo(right.get(row));
    }

    /** Rounds one value half up, to the ceiling or to the floor. A type of fixed size is padded to its scale. */
    static void round(DecimalVector input, int row, long places, RoundingMode mode, DecimalVector output) {
        boolean fixed = output.type().precision() > 0;
        if (input.isCompact(row)) {
            int scale = input.scale(row);
            int dropped = (int) Math.max(0, scale - places);
            long unit = powerOfTen(dropped);
            long kept = input.unscaled(row) / unit;
            long rest = input.unscaled(row) - kept * unit;
            boolean away = mode == RoundingMode.HALF_UP
                    ? Math.abs(rest) * 2 >= unit
                    : (rest > 0) == (mode == RoundingMode.CEILING);
            kept += away ? Long.signum(rest) : 0;
            int padding = fixed ? output.type().scale() - (scale - dropped) : 0;
            if (store(product(kept, powerOfTen(padding)), scale - dropped + padding, row, output)) {
                return;
            }
        }
        BigDecimal value = input.get(row);
        BigDecimal rounded = value.setScale((int) Math.min(places, value.scale()), mode);
        output.set(row, fixed ? rounded.setScale(output.type().scale()) : rounded);
    }

    private static long atScale(DecimalVector vector, int row, int scale) {
        return product(vector.unscaled(row), powerOfTen(scale - vector.scale(row)));
    }

    /** The product if it has at most 18 digits, so that two of them add without overflow. */
    private static long product(long a, long b) {
        long low = a * b;
        // The usual case, without multiplyHigh, which is slow until the optimising compiler has run.
        if ((Math.abs(a) | Math.abs(b)) >>> SMALL_BITS == 0) {
            return low;
        }
        return Math.multiplyHigh(a, b) == low >> (Long.SIZE - 1) && fits(low) ? low : TOO_WIDE;
    }

    private static boolean store(long unscaled, int scale, int row, DecimalVector output) {
        if (!fits(unscaled) || scale > COMPACT_DIGITS) {
            return false;
        }
        output.set(row, unscaled, scale);
        return true;
    }

    private static boolean fits(long unscaled) {
        return unscaled > -COMPACT_LIMIT && unscaled < COMPACT_LIMIT;
    }
}

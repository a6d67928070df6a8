package io.pumphouse.api.convert;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Puts exact numbers into a vector of a number type or of booleans, or says why they do not fit. */
final class NumberTarget {
    static final Refusal NOT_BOOLEAN = Refusal.isNot("true or false (or yes/no, y/n, t/f, 1/0)");

    private final DataType type;
    private final boolean round;
    private final boolean keepsPlaces;
    // The range of unscaled values that need no BigDecimal.
    private final long least;
    private final long most;

    NumberTarget(DataType type, boolean round) {
        this.type = type;
        this.round = round;
        keepsPlaces = type.kind() == DataType.Kind.DECIMAL && type.precision() == 0;
        int digits =
                keepsPlaces ? DecimalVector.COMPACT_DIGITS : Math.min(type.precision(), DecimalVector.COMPACT_DIGITS);
        most = switch (type.kind()) {
            case BOOLEAN -> 1;
            case INT -> Integer.MAX_VALUE;
            case DECIMAL -> DecimalVector.powerOfTen(digits) - 1;
            default -> Long.MAX_VALUE;
        };
        least = switch (type.kind()) {
            case BOOLEAN -> 0;
            case DECIMAL -> -most;
            default -> -most - 1;
        };
    }

    @Nullable
    Refusal put(long unscaled, int scale, Vector output, int row) {
        return putQuickly(unscaled, scale, output, row) ? null : put(BigDecimal.valueOf(unscaled, scale), output, row);
    }

    /** Puts a compact decimal if that takes no objects. */
    boolean putQuickly(long unscaled, int scale, Vector output, int row) {
        if (output instanceof DoubleVector doubles) {
            doubles.set(row, Decimals.toDouble(unscaled, scale));
            return Decimals.fits(unscaled, Decimals.DOUBLE_DIGITS);
        }
        int places = keepsPlaces ? scale : type.scale();
        long value = unscaled;
        if (places != scale) {
            value = Decimals.rescale(unscaled, scale, places);
            if (value == Decimals.OVERFLOW || !(round || Decimals.isExact(unscaled, scale, places))) {
                return false;
            }
        }
        if (output instanceof DecimalVector decimals) {
            decimals.set(row, value, places);
        } else {
            ((LongVector) output).set(row, value);
        }
        return holds(value);
    }

    @Nullable
    Refusal put(BigDecimal value, Vector output, int row) {
        if (output instanceof DoubleVector doubles) {
            return putDouble(value, doubles, row);
        }
        int wholeDigits = value.signum() == 0 ? 0 : Math.max(0, value.precision() - value.scale());
        if (wholeDigits > DataType.MAX_PRECISION) {
            return outOfRange();
        }
        int places =
                keepsPlaces ? Math.max(0, Math.min(value.scale(), DataType.MAX_PRECISION - wholeDigits)) : type.scale();
        BigDecimal scaled = value.setScale(places, RoundingMode.HALF_UP);
        if (!round && scaled.compareTo(value) != 0) {
            return tooPrecise();
        }
        if (output instanceof DecimalVector decimals) {
            decimals.set(row, scaled);
            return scaled.precision() > (keepsPlaces ? DataType.MAX_PRECISION : type.precision()) ? outOfRange() : null;
        }
        ((LongVector) output).set(row, scaled.longValue());
        return scaled.unscaledValue().bitLength() < Long.SIZE && holds(scaled.longValue()) ? null : outOfRange();
    }

    /** A double keeps a value if it gives back every digit that the value was written with. */
    private @Nullable Refusal putDouble(BigDecimal value, DoubleVector output, int row) {
        double nearest = Double.parseDouble(value.toString());
        if (Double.isInfinite(nearest)) {
            return outOfRange();
        }
        output.set(row, nearest);
        MathContext digits = new MathContext(value.stripTrailingZeros().precision(), RoundingMode.HALF_EVEN);
        boolean kept = round
                || BigDecimal.valueOf(nearest).compareTo(value) == 0
                || new BigDecimal(nearest).round(digits).compareTo(value) == 0;
        return kept ? null : tooPrecise();
    }

    private boolean holds(long value) {
        return value >= least && value <= most;
    }

    Refusal notANumber() {
        return switch (type.kind()) {
            case BOOLEAN -> NOT_BOOLEAN;
            case INT, LONG -> Refusal.isNot("a whole number");
            default -> Refusal.isNot("a number");
        };
    }

    Refusal outOfRange() {
        return type.kind() == DataType.Kind.BOOLEAN
                ? NOT_BOOLEAN
                : new Refusal(
                        ErrorCode.OUT_OF_RANGE,
                        "is outside the range of " + type + "; mend the value, or use a wider type");
    }

    private Refusal tooPrecise() {
        String mend = "; mend the value, use a type that holds it, or declare 'round: true'";
        return switch (type.kind()) {
            case BOOLEAN -> NOT_BOOLEAN;
            case INT, LONG -> new Refusal(ErrorCode.PRECISION_LOSS, "is not a whole number" + mend);
            case DOUBLE -> new Refusal(ErrorCode.PRECISION_LOSS, "has more digits than a double keeps" + mend);
            default -> new Refusal(ErrorCode.PRECISION_LOSS, "has more places than " + type + " keeps" + mend);
        };
    }
}

package io.pumphouse.api.convert;

import static io.pumphouse.api.rows.DecimalVector.COMPACT_DIGITS;
import static io.pumphouse.api.rows.DecimalVector.powerOfTen;

import java.math.BigDecimal;
import java.math.MathContext;

/** Arithmetic on compact decimals: an unscaled long, and a scale from 0 to 18. */
public final class Decimals {
    /** In place of an unscaled value that a long cannot hold; the caller then works with a BigDecimal. */
    public static final long OVERFLOW = Long.MIN_VALUE;

    /** Every decimal of this many digits survives a trip through a double. */
    static final int DOUBLE_DIGITS = 15;

    private Decimals() {}

    /** The unscaled value at another scale, rounded half away from zero, or {@link #OVERFLOW}. */
    public static long rescale(long unscaled, int scale, int newScale) {
        if (newScale == scale) {
            return unscaled;
        }
        if (newScale > COMPACT_DIGITS) {
            return OVERFLOW;
        }
        if (newScale > scale) {
            long factor = powerOfTen(newScale - scale);
            long product = unscaled * factor;
            return Math.multiplyHigh(unscaled, factor) == product >> 63 ? product : OVERFLOW;
        }
        long divisor = powerOfTen(scale - newScale);
        long quotient = unscaled / divisor;
        return 2 * Math.abs(unscaled - quotient * divisor) >= divisor ? quotient + Long.signum(unscaled) : quotient;
    }

    /** Whether {@link #rescale} drops only zeros. */
    public static boolean isExact(long unscaled, int scale, int newScale) {
        return newScale >= scale || unscaled % powerOfTen(scale - newScale) == 0;
    }

    /** Whether the value has at most this many digits. */
    public static boolean fits(long unscaled, int precision) {
        return precision > COMPACT_DIGITS || (unscaled < powerOfTen(precision) && unscaled > -powerOfTen(precision));
    }

    /** The decimal with the fewest digits that reads back as this finite double. */
    public static BigDecimal shortest(double number) {
        // Before Java 19, Double.toString sometimes gives more digits than it needs: 1.9999999999999998E23 for 2E23.
        BigDecimal printed = BigDecimal.valueOf(number).stripTrailingZeros();
        for (int digits = DOUBLE_DIGITS; digits < printed.precision(); digits++) {
            BigDecimal shorter = new BigDecimal(number).round(new MathContext(digits));
            if (shorter.doubleValue() == number) {
                return shorter.stripTrailingZeros();
            }
        }
        return printed;
    }

    /** The scale of {@link #shortest} if it is compact and has at most 15 digits, else -1. */
    static int shortestScale(double number) {
        for (int scale = 0; scale <= COMPACT_DIGITS; scale++) {
            long unscaled = unscaled(number, scale);
            if (!fits(unscaled, DOUBLE_DIGITS)) {
                break;
            }
            if (toDouble(unscaled, scale) == number) {
                return scale;
            }
        }
        return -1;
    }

    static long unscaled(double number, int scale) {
        return Math.round(number * (double) powerOfTen(scale));
    }

    /** The nearest double, for at most 15 digits: both operands are then exact, so only the division rounds. */
    static double toDouble(long unscaled, int scale) {
        return (double) unscaled / (double) powerOfTen(scale);
    }
}

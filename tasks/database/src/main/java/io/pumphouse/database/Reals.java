package io.pumphouse.database;

import io.pumphouse.api.rows.DecimalVector;
import java.math.BigDecimal;
import java.math.MathContext;

/** Four-byte floating-point numbers as people read them. */
public final class Reals {
    private static final int EXACT_BELOW = 1 << 24;
    private static final int MOST_QUICK_PLACES = 15;

    private Reals() {}

    /** The double for the real's shortest spelling: 0.1, where a cast gives 0.10000000149. */
    public static double widen(float real) {
        if (!Float.isFinite(real)) {
            return real;
        }
        for (int places = 0; places <= MOST_QUICK_PLACES && Math.abs(real) < EXACT_BELOW; places++) {
            double power = (double) DecimalVector.powerOfTen(places);
            double rounded = Math.rint(real * power) / power;
            if ((float) rounded == real) {
                return rounded;
            }
        }
        for (int digits = 1; ; digits++) {
            double rounded = new BigDecimal(real, new MathContext(digits)).doubleValue();
            if ((float) rounded == real) {
                return rounded;
            }
        }
    }

    public static boolean holds(double value) {
        return Double.isNaN(value) || (float) value == value || widen((float) value) == value;
    }
}

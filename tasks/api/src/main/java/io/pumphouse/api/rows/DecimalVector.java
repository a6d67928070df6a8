package io.pumphouse.api.rows;

import java.math.BigDecimal;

/**
 * Exact decimals. A value is compact, an unscaled long and a scale, whenever its own digits allow, so a wide type
 * costs nothing until a wide value comes. If the type has a precision, every value has the type's scale.
 */
public final class DecimalVector extends Vector {
    /** The most digits, and so the largest scale, that any long can hold. */
    public static final int COMPACT_DIGITS = 18;

    private static final byte WIDE = -1;
    private static final long[] POWERS_OF_TEN = new long[COMPACT_DIGITS + 1];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i <= COMPACT_DIGITS; i++) {
            POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1] * 10;
        }
    }

    private final long[] unscaled;
    private final byte[] scales;
    private BigDecimal[] wide = {};

    public DecimalVector(DataType type, int size) {
        super(type, size);
        unscaled = new long[size];
        scales = new byte[size];
    }

    /** For an exponent from 0 to {@link #COMPACT_DIGITS}. */
    public static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    /** Whether {@link #unscaled} and {@link #scale} hold the row's value. */
    public boolean isCompact(int row) {
        return scales[row] != WIDE;
    }

    public long unscaled(int row) {
        return unscaled[row];
    }

    public int scale(int row) {
        return scales[row];
    }

    /** Any value, compact or not, as an object. */
    public BigDecimal get(int row) {
        return isCompact(row) ? BigDecimal.valueOf(unscaled[row], scales[row]) : wide[row];
    }

    /** For a scale from 0 to {@link #COMPACT_DIGITS}. */
    public void set(int row, long unscaledValue, int scale) {
        unscaled[row] = unscaledValue;
        scales[row] = (byte) scale;
    }

    public void set(int row, BigDecimal value) {
        BigDecimal plain = value.scale() < 0 ? value.setScale(0) : value;
        if (plain.precision() <= COMPACT_DIGITS && plain.scale() <= COMPACT_DIGITS) {
            set(row, plain.movePointRight(plain.scale()).longValueExact(), plain.scale());
            return;
        }
        if (wide.length == 0) {
            wide = new BigDecimal[scales.length];
        }
        wide[row] = plain;
        scales[row] = WIDE;
    }

    @Override
    Vector takeValues(int[] rows) {
        DecimalVector taken = new DecimalVector(type(), rows.length);
        for (int i = 0; i < rows.length; i++) {
            if (rows[i] >= 0) {
                taken.copyValue(i, this, rows[i]);
            }
        }
        return taken;
    }

    @Override
    void copyValue(int row, Vector from, int fromRow) {
        DecimalVector decimals = (DecimalVector) from;
        if (decimals.isCompact(fromRow)) {
            set(row, decimals.unscaled[fromRow], decimals.scales[fromRow]);
        } else {
            set(row, decimals.wide[fromRow]);
        }
    }

    @Override
    Object box(int row) {
        return get(row);
    }

    @Override
    void unbox(int row, Object value) {
        set(row, (BigDecimal) value);
    }
}

package io.pumphouse.pump.keys;

import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;

/** Hashes and compares keys by value, so that 1.0 equals 1.00. */
public final class KeyValues {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private KeyValues() {}

    /** Mixes each row's value into its hash, whose high bits are the best. A null adds nothing. */
    static void mixInto(long[] hashes, Vector column) {
        if (column instanceof LongVector longs) {
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = longs.isNull(row) ? hashes[row] : mix(hashes[row], longs.get(row));
            }
        } else if (column instanceof BytesVector bytes) {
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = bytes.isNull(row)
                        ? hashes[row]
                        : mixBytes(hashes[row], bytes.data(), bytes.start(row), bytes.end(row));
            }
        } else if (column instanceof DecimalVector decimals) {
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = decimals.isNull(row) ? hashes[row] : mixDecimal(hashes[row], decimals, row);
            }
        } else {
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = column.isNull(row) ? hashes[row] : mix(hashes[row], bits((DoubleVector) column, row));
            }
        }
    }

    /** Compares two values from vectors of one class. Two nulls are the same. */
    public static boolean same(Vector a, int rowA, Vector b, int rowB) {
        if (a.isNull(rowA) || b.isNull(rowB)) {
            return a.isNull(rowA) && b.isNull(rowB);
        }
        if (a instanceof LongVector longs) {
            return longs.get(rowA) == ((LongVector) b).get(rowB);
        }
        if (a instanceof BytesVector bytes) {
            BytesVector other = (BytesVector) b;
            return Arrays.equals(
                    bytes.data(), bytes.start(rowA), bytes.end(rowA), other.data(), other.start(rowB), other.end(rowB));
        }
        if (a instanceof DecimalVector decimals) {
            return sameDecimal(decimals, rowA, (DecimalVector) b, rowB);
        }
        return bits((DoubleVector) a, rowA) == bits((DoubleVector) b, rowB);
    }

    static long mix(long hash, long value) {
        long mixed = (hash ^ value) * GOLDEN_RATIO;
        return (mixed ^ (mixed >>> Integer.SIZE)) * GOLDEN_RATIO;
    }

    private static long mixBytes(long start, byte[] data, int from, int to) {
        long hash = start;
        long word = 0;
        for (int i = from; i < to; i++) {
            word = word << Byte.SIZE | (data[i] & 0xFF);
            if ((i - from) % Long.BYTES == Long.BYTES - 1) {
                hash = mix(hash, word);
                word = 0;
            }
        }
        return mix(hash + to - from, word);
    }

    private static long mixDecimal(long hash, DecimalVector decimals, int row) {
        if (!decimals.isCompact(row)) {
            BigDecimal stripped = decimals.get(row).stripTrailingZeros();
            BigDecimal plain = stripped.setScale(Math.max(0, stripped.scale()));
            BigInteger digits = plain.unscaledValue();
            long high = digits.bitLength() < Long.SIZE
                    ? 0
                    : digits.shiftRight(Long.SIZE).longValue();
            return mix(hash + plain.scale() + high, digits.longValue());
        }
        long unscaled = decimals.unscaled(row);
        int scale = decimals.scale(row);
        while (scale > 0 && unscaled % 10 == 0) {
            unscaled /= 10;
            scale--;
        }
        return mix(hash + scale, unscaled);
    }

    private static boolean sameDecimal(DecimalVector a, int rowA, DecimalVector b, int rowB) {
        if (!a.isCompact(rowA) || !b.isCompact(rowB)) {
            return a.get(rowA).compareTo(b.get(rowB)) == 0;
        }
        int extraPlaces = a.scale(rowA) - b.scale(rowB);
        if (extraPlaces == 0) {
            return a.unscaled(rowA) == b.unscaled(rowB);
        }
        if (extraPlaces < 0) {
            return sameDecimal(b, rowB, a, rowA);
        }
        long factor = DecimalVector.powerOfTen(extraPlaces);
        return a.unscaled(rowA) % factor == 0 && a.unscaled(rowA) / factor == b.unscaled(rowB);
    }

    // Adding zero turns -0.0 into 0.0.
    static long bits(DoubleVector doubles, int row) {
        return Double.doubleToLongBits(doubles.get(row) + 0.0);
    }
}

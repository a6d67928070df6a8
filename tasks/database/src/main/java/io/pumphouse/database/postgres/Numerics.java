package io.pumphouse.database.postgres;

import static io.pumphouse.database.postgres.BigEndian.getShort;
import static io.pumphouse.database.postgres.BigEndian.putInt;
import static io.pumphouse.database.postgres.BigEndian.putShort;

import io.pumphouse.api.rows.DecimalVector;
import java.math.BigDecimal;
import org.postgresql.util.ByteConverter;

/** PostgreSQL's binary numeric: count, weight, sign and scale, then digits in base 10,000 aligned on the point. */
final class Numerics {
    /** The most that {@link #write} writes: a length, the header and six digits. */
    static final int MOST_COMPACT_BYTES = 24;

    private static final int BASE = 10_000;
    private static final int NEGATIVE = 0x4000;
    private static final int HEADER_BYTES = 8;

    private Numerics() {}

    /** Writes a compact decimal as a field of COPY, and returns where it ends. */
    static int write(long unscaled, int scale, byte[] into, int at) {
        // Worked in negatives, which reach one further.
        long rest = unscaled > 0 ? -unscaled : unscaled;
        int lowest;
        switch (scale & 3) {
            case 1 -> {
                lowest = (int) (rest % 10) * 1000;
                rest /= 10;
            }
            case 2 -> {
                lowest = (int) (rest % 100) * 100;
                rest /= 100;
            }
            case 3 -> {
                lowest = (int) (rest % 1000) * 10;
                rest /= 1000;
            }
            default -> {
                lowest = (int) (rest % BASE);
                rest /= BASE;
            }
        }
        int digits = 1;
        for (long left = rest; left != 0; left /= BASE) {
            digits++;
        }
        int weight = digits - 1 - ((scale + 3) >> 2);
        int next = putInt(into, at, HEADER_BYTES + 2 * digits);
        next = putInt(into, next, (digits << 16) | (weight & 0xFFFF));
        next = putInt(into, next, (unscaled < 0 ? NEGATIVE << 16 : 0) | scale);
        int end = putShort(into, next + 2 * digits - 2, -lowest);
        for (int digit = end - 4; rest != 0; digit -= 2, rest /= BASE) {
            putShort(into, digit, (int) -(rest % BASE));
        }
        return end;
    }

    /** False for NaN and the infinities. */
    static boolean read(byte[] bytes, int at, int length, DecimalVector into, int row) {
        int digits = getShort(bytes, at);
        int weight = getShort(bytes, at + 2);
        int sign = getShort(bytes, at + 4);
        int scale = getShort(bytes, at + 6);
        if (sign != 0 && sign != NEGATIVE) {
            return false;
        }
        int fractionDigits = (scale + 3) >> 2;
        int slots = weight + 1 + fractionDigits;
        if (slots > 4 || scale > DecimalVector.COMPACT_DIGITS) {
            into.set(row, (BigDecimal) ByteConverter.numeric(bytes, at, length));
            return true;
        }
        long value = 0;
        for (int i = 0; i < slots; i++) {
            value = value * BASE + (i < digits ? getShort(bytes, at + HEADER_BYTES + 2 * i) : 0);
        }
        value /= DecimalVector.powerOfTen(4 * fractionDigits - scale);
        into.set(row, sign == 0 ? value : -value, scale);
        return true;
    }
}

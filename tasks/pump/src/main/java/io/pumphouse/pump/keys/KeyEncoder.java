package io.pumphouse.pump.keys;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.api.rows.Words;
import io.pumphouse.pump.spill.Packed;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * Writes each row's key as bytes that compare, without a sign, as the key does. Equal keys have equal bytes, so 1.0
 * and 1.00 agree, and no key is the start of another. Small numbers are short, so that a sort seldom needs a second word.
 */
public final class KeyEncoder {
    /** How one column sorts. */
    public record Order(boolean descending, boolean nullsLast, boolean ignoreCase) {
        public static final Order PLAIN = new Order(false, false, false);
    }

    // A value's first byte lies between those of the two nulls, also when it is inverted. A number's holds its length.
    private static final int NOT_NEGATIVE = 0x80;
    private static final int MOST_NUMBER_BYTES = 0x7E;
    private static final byte PRESENT = 1;
    private static final byte ESCAPE = 1;

    private final List<Order> orders;
    private final Packed packed = new Packed();

    public KeyEncoder(List<Order> orders) {
        this.orders = orders;
    }

    public static KeyEncoder plain(int columns) {
        return new KeyEncoder(Collections.nCopies(columns, Order.PLAIN));
    }

    /** The result holds until the next call. */
    public Packed encode(List<Vector> key, int rows) {
        List<Vector> columns = new ArrayList<>(key);
        for (int i = 0; i < columns.size(); i++) {
            if (orders.get(i).ignoreCase() && Keys.isText(columns.get(i).type())) {
                columns.set(i, foldCase((BytesVector) columns.get(i)));
            }
        }
        packed.layOut(columns, rows, 2);
        for (int i = 0; i < columns.size(); i++) {
            put(columns.get(i), orders.get(i));
        }
        return packed;
    }

    private void put(Vector column, Order order) {
        byte[] data = packed.data();
        for (int row = 0; row < packed.size(); row++) {
            int start = packed.end(row);
            if (column.isNull(row)) {
                data[start] = (byte) (order.nullsLast() ? 0xFF : 0);
                packed.setEnd(row, start + 1);
                continue;
            }
            int end = putValue(column, row, data, start);
            for (int at = start; order.descending() && at < end; at += Long.BYTES) {
                Words.put(data, at, ~Words.get(data, at));
            }
            packed.setEnd(row, end);
        }
    }

    private static int putValue(Vector column, int row, byte[] data, int at) {
        if (column instanceof LongVector longs) {
            return putLong(longs.get(row), data, at);
        }
        if (column instanceof BytesVector bytes) {
            return putBytes(bytes.data(), bytes.start(row), bytes.end(row), data, at);
        }
        if (column instanceof DecimalVector decimals) {
            return decimals.isCompact(row)
                    ? putDecimal(decimals.unscaled(row), decimals.scale(row), data, at)
                    : putDecimal(decimals.get(row), data, at);
        }
        long bits = KeyValues.bits((DoubleVector) column, row);
        return putLong(bits < 0 ? bits ^ Long.MAX_VALUE : bits, data, at);
    }

    private static int putLong(long value, byte[] data, int at) {
        int length = Words.length(value < 0 ? ~value : value);
        data[at] = lengthByte(value < 0, length);
        Words.put(data, at + 1, Long.reverseBytes(value << (Long.SIZE - Byte.SIZE * length)));
        return at + 1 + length;
    }

    private static byte lengthByte(boolean negative, int length) {
        return (byte) (negative ? NOT_NEGATIVE - 1 - length : NOT_NEGATIVE + length);
    }

    /** The floor, and then the rest two digits to a byte, whose lowest bit says that more follow. */
    private static int putDecimal(long unscaled, int scale, byte[] data, int start) {
        long one = DecimalVector.powerOfTen(scale);
        long floor = Math.floorDiv(unscaled, one);
        long rest = unscaled - floor * one;
        int at = putLong(floor, data, start);
        int places = scale;
        do {
            long pair;
            if (places <= 2) {
                pair = places == 1 ? rest * 10 : rest;
                rest = 0;
            } else {
                places -= 2;
                pair = rest / DecimalVector.powerOfTen(places);
                rest -= pair * DecimalVector.powerOfTen(places);
            }
            data[at++] = (byte) (2 * pair + (rest == 0 ? 0 : 1));
        } while (rest != 0);
        return at;
    }

    private static int putDecimal(BigDecimal value, byte[] data, int start) {
        BigDecimal floor = value.setScale(0, RoundingMode.FLOOR);
        BigInteger whole = floor.toBigInteger();
        int length = (whole.bitLength() + 7) / Byte.SIZE;
        if (length > MOST_NUMBER_BYTES) {
            throw new PumphouseException(
                    ErrorCode.LIMIT_EXCEEDED, null, "a key has more than 300 digits; declare it as a string");
        }
        byte[] digits = whole.toByteArray();
        data[start] = lengthByte(whole.signum() < 0, length);
        System.arraycopy(digits, digits.length - length, data, start + 1, length);
        int at = start + 1 + length;
        BigDecimal rest = value.subtract(floor);
        do {
            rest = rest.movePointRight(2);
            int pair = rest.intValue();
            rest = rest.subtract(BigDecimal.valueOf(pair));
            data[at++] = (byte) (2 * pair + rest.signum());
        } while (rest.signum() != 0);
        return at;
    }

    /** Zero ends the value, so it and the escape itself are escaped. */
    private static int putBytes(byte[] value, int from, int to, byte[] data, int start) {
        int at = start;
        data[at++] = PRESENT;
        int plain = from;
        while (plain < to && plain <= value.length - Long.BYTES) {
            long word = Words.get(value, plain);
            if ((Words.below(word, ESCAPE + 1) & Words.first(to - plain)) != 0) {
                break;
            }
            Words.put(data, at + plain - from, word);
            plain = Math.min(to, plain + Long.BYTES);
        }
        at += plain - from;
        for (int i = plain; i < to; i++) {
            byte next = value[i];
            if ((next & 0xFE) == 0) {
                data[at++] = ESCAPE;
                next++;
            }
            data[at++] = next;
        }
        data[at] = 0;
        return at + 1;
    }

    private static BytesVector foldCase(BytesVector text) {
        BytesVector folded = new BytesVector(DataType.STRING, text.size());
        for (int row = 0; row < text.size(); row++) {
            if (text.isNull(row)) {
                folded.setNull(row);
                continue;
            }
            int at = folded.reserve(text.length(row));
            int seen = 0;
            for (int i = text.start(row); i < text.end(row); i++) {
                byte next = text.data()[i];
                seen |= next;
                folded.data()[at++] = next >= 'A' && next <= 'Z' ? (byte) (next + 'a' - 'A') : next;
            }
            if (seen >= 0) {
                folded.setReserved(row, at);
            } else {
                folded.set(row, text.string(row).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT));
            }
        }
        return folded;
    }
}

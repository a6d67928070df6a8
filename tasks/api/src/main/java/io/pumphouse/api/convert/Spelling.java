package io.pumphouse.api.convert;

import static io.pumphouse.api.rows.DecimalVector.COMPACT_DIGITS;
import static io.pumphouse.api.rows.DecimalVector.powerOfTen;
import static io.pumphouse.api.rows.LongVector.MICROS_PER_DAY;
import static io.pumphouse.api.rows.LongVector.MICROS_PER_SECOND;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.api.rows.Words;
import java.time.LocalDate;

/**
 * Writes values as {@link io.pumphouse.api.rows.Value#text} spells them, with no objects. Each method writes at most
 * {@link #MOST_BYTES} from {@code at}, and returns where the value ends.
 */
public final class Spelling {
    public static final int MOST_BYTES = 32;

    private static final long EIGHT_DIGITS = 100_000_000;
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);

    private Spelling() {}

    /** Any value that is not null or held as bytes. Gives -1, and writes nothing, for a number that is not compact. */
    public static int write(Vector input, int row, byte[] into, int at) {
        if (input instanceof DecimalVector decimals) {
            return decimals.isCompact(row) ? writeDecimal(decimals.unscaled(row), decimals.scale(row), into, at) : -1;
        }
        if (input instanceof DoubleVector doubles) {
            int scale = Decimals.shortestScale(doubles.get(row));
            return scale >= 0 ? writeDecimal(Decimals.unscaled(doubles.get(row), scale), scale, into, at) : -1;
        }
        long value = ((LongVector) input).get(row);
        return switch (input.type().kind()) {
            case BOOLEAN -> {
                byte[] word = value != 0 ? TRUE : FALSE;
                System.arraycopy(word, 0, into, at, word.length);
                yield at + word.length;
            }
            case DATE -> writeDate(value, into, at);
            case TIME -> writeTime(value, into, at);
            case TIMESTAMP -> writeTimestamp(value, into, at);
            case TIMESTAMPTZ -> writeTimestamptz(value, into, at);
            default -> writeLong(value, into, at);
        };
    }

    public static int writeLong(long value, byte[] into, int at) {
        return writeDecimal(value, 0, into, at);
    }

    /** For a scale from 0 to 18. */
    public static int writeDecimal(long unscaled, int scale, byte[] into, int at) {
        int start = at;
        if (unscaled < 0) {
            into[start++] = '-';
        }
        if (unscaled > -EIGHT_DIGITS && unscaled < EIGHT_DIGITS && scale < Long.BYTES) {
            return writeShort(Math.abs(unscaled), scale, into, start);
        }
        // Negative, because the least long has no positive twin.
        long rest = unscaled < 0 ? unscaled : -unscaled;
        int digits = scale + 1;
        while (digits <= COMPACT_DIGITS && rest <= -powerOfTen(digits)) {
            digits++;
        }
        int end = start + digits + (scale > 0 ? 1 : 0);
        int point = scale > 0 ? end - scale - 1 : -1;
        for (int i = end - 1; i >= start; i--) {
            if (i == point) {
                into[i] = '.';
            } else {
                long tens = rest / 10;
                into[i] = (byte) ('0' + tens * 10 - rest);
                rest = tens;
            }
        }
        return end;
    }

    private static int writeShort(long unscaled, int scale, byte[] into, int at) {
        long digits = EightBytes.digits(unscaled);
        int length = Math.max(scale + 1, Long.BYTES - Long.numberOfTrailingZeros(digits) / Byte.SIZE);
        long text = (digits | EightBytes.ZEROS) >>> (Long.SIZE - Byte.SIZE * length);
        Words.put(into, at, text);
        if (scale == 0) {
            return at + length;
        }
        int whole = length - scale;
        into[at + whole] = '.';
        Words.put(into, at + whole + 1, text >>> (Byte.SIZE * whole));
        return at + length + 1;
    }

    public static int writeDate(long epochDay, byte[] into, int at) {
        if (!Dates.isInRange(epochDay)) {
            // A database may hold such a date, and it must not be written as another one.
            byte[] text = LocalDate.ofEpochDay(epochDay).toString().getBytes(UTF_8);
            System.arraycopy(text, 0, into, at, text.length);
            return at + text.length;
        }
        int civil = Dates.civil(epochDay);
        writePair(civil / 1_000_000, into, at);
        writePair(civil / 10_000 % 100, into, at + 2);
        into[at + 4] = '-';
        writePair(civil / 100 % 100, into, at + 5);
        into[at + 7] = '-';
        return writePair(civil % 100, into, at + 8);
    }

    public static int writeTime(long microsOfDay, byte[] into, int at) {
        int seconds = (int) (microsOfDay / MICROS_PER_SECOND);
        writePair(seconds / 3600, into, at);
        into[at + 2] = ':';
        writePair(seconds / 60 % 60, into, at + 3);
        into[at + 5] = ':';
        int end = writePair(seconds % 60, into, at + 6);
        int fraction = (int) (microsOfDay % MICROS_PER_SECOND);
        if (fraction != 0) {
            into[end++] = '.';
        }
        for (; fraction != 0; fraction = fraction % 100_000 * 10) {
            into[end++] = (byte) ('0' + fraction / 100_000);
        }
        return end;
    }

    public static int writeTimestamp(long micros, byte[] into, int at) {
        int end = writeDate(Math.floorDiv(micros, MICROS_PER_DAY), into, at);
        into[end] = 'T';
        return writeTime(Math.floorMod(micros, MICROS_PER_DAY), into, end + 1);
    }

    public static int writeTimestamptz(long micros, byte[] into, int at) {
        int end = writeTimestamp(micros, into, at);
        into[end] = 'Z';
        return end + 1;
    }

    private static int writePair(int value, byte[] into, int at) {
        into[at] = (byte) ('0' + value / 10);
        into[at + 1] = (byte) ('0' + value % 10);
        return at + 2;
    }
}

package io.pumphouse.files.dbase;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.files.records.BadValue;
import io.pumphouse.files.records.Days;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.regex.Pattern;

/** Numbers and dates that a table spells in ASCII. */
final class Digits {
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?");
    /** Asterisks are how map programs write null. */
    private static final Pattern NOTHING = Pattern.compile("\\**|[-+]?\\.?");

    private Digits() {}

    /** Fills a vector of longs or decimals. */
    static void number(byte[] bytes, int from, int to, Vector into, int row) {
        int at = from;
        while (at < to && bytes[at] == ' ') {
            at++;
        }
        boolean negative = at < to && bytes[at] == '-';
        long unscaled = 0;
        int digits = 0;
        int scale = -1;
        for (at += negative ? 1 : 0; at < to; at++) {
            if (bytes[at] >= '0' && bytes[at] <= '9') {
                unscaled = unscaled * 10 + (bytes[at] - '0');
                digits++;
                scale += scale < 0 ? 0 : 1;
            } else if (bytes[at] == '.' && scale < 0) {
                scale = 0;
            } else {
                break;
            }
        }
        boolean isPlain = at == to && digits > 0 && digits <= DecimalVector.COMPACT_DIGITS;
        if (isPlain && into instanceof DecimalVector decimals) {
            setTrimmed(decimals, row, negative ? -unscaled : unscaled, Math.max(0, scale));
        } else if (isPlain && scale <= 0) {
            ((LongVector) into).set(row, negative ? -unscaled : unscaled);
        } else {
            rareNumber(text(bytes, from, to), into, row);
        }
    }

    static void setTrimmed(DecimalVector into, int row, long unscaled, int scale) {
        long digits = unscaled;
        int places = scale;
        for (; places > 0 && digits % 10 == 0; places--) {
            digits /= 10;
        }
        into.set(row, digits, places);
    }

    private static void rareNumber(String text, Vector into, int row) {
        if (text.isEmpty() || NOTHING.matcher(text).matches()) {
            into.setNull(row);
            return;
        }
        // The format has no thousands mark, so a comma can only be a decimal one.
        String pointed = text.replace(',', '.');
        if (!NUMBER.matcher(pointed).matches()) {
            throw new BadValue(text, "a number");
        }
        BigDecimal number = new BigDecimal(pointed).stripTrailingZeros();
        if (into instanceof DecimalVector decimals) {
            decimals.set(row, number);
            return;
        }
        try {
            ((LongVector) into).set(row, number.longValueExact());
        } catch (ArithmeticException e) {
            throw new BadValue(text, "a whole number, as its field declares");
        }
    }

    static void date(byte[] bytes, int from, int to, LongVector into, int row) {
        long digits = whole(bytes, from, to);
        if (digits == 0) {
            into.setNull(row);
            return;
        }
        try {
            if (digits > 0 && digits < 100_000_000 && bytes[from] > ' ' && bytes[from + 7] > ' ') {
                LocalDate date =
                        LocalDate.of((int) (digits / 10_000), (int) (digits / 100 % 100), (int) (digits % 100));
                into.set(row, Days.checked(date.toEpochDay()));
                return;
            }
        } catch (DateTimeException e) {
            throw new BadValue(text(bytes, from, to), "a day of the calendar");
        }
        throw new BadValue(text(bytes, from, to), "a date");
    }

    /** Up to ten digits between padding: 0 if there are none, and -1 if there is anything else. */
    static long whole(byte[] bytes, int from, int to) {
        long value = 0;
        int at = from;
        while (at < to && isPadding(bytes[at])) {
            at++;
        }
        for (int digits = 0; at < to && digits < 10 && bytes[at] >= '0' && bytes[at] <= '9'; digits++) {
            value = value * 10 + (bytes[at++] - '0');
        }
        return unpadded(bytes, at, to) == at ? value : -1;
    }

    /** Where the bytes end without their padding. */
    static int unpadded(byte[] bytes, int from, int to) {
        int end = to;
        while (end > from && isPadding(bytes[end - 1])) {
            end--;
        }
        return end;
    }

    private static boolean isPadding(byte value) {
        return value == ' ' || value == 0;
    }

    static String text(byte[] bytes, int from, int to) {
        return new String(bytes, from, to - from, ISO_8859_1).trim();
    }
}

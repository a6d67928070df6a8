package io.pumphouse.files.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.convert.Spelling;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** A number cell's stored text, such as {@code 1.5539999999999999E1}, taken apart without making objects. */
final class StoredNumber {
    /** Enough for any double in plain digits. */
    static final int MOST_BYTES = 400;

    private static final int SIGNIFICANT_DIGITS = 15;
    private static final MathContext SIGNIFICANT = new MathContext(SIGNIFICANT_DIGITS, RoundingMode.HALF_EVEN);
    // A product of fifteen digits is off by a sixteenth at most.
    private static final double CLEAR_OF_A_TIE = 0.4;
    private static final int LONG_DIGITS = 18;
    private static final int MOST_EXPONENT = 340;
    private static final long[] POWERS = new long[LONG_DIGITS + 1];

    static {
        POWERS[0] = 1;
        for (int i = 1; i < POWERS.length; i++) {
            POWERS[i] = 10 * POWERS[i - 1];
        }
    }

    private final CellText text;
    // The value is about digits / 10^scale.
    private boolean negative;
    private long digits;
    private int count;
    private int scale;
    private boolean isInteger;

    StoredNumber(CellText text) {
        this.text = text;
    }

    /** Returns false if the text is not a number. */
    boolean parse() {
        if (text.length() == 0) {
            return false;
        }
        negative = text.charAt(0) == '-';
        int start = negative || text.charAt(0) == '+' ? 1 : 0;
        long value = 0;
        int significant = 0;
        int point = -1;
        int at = start;
        for (; at < text.length(); at++) {
            int digit = text.charAt(at) - '0';
            if (digit >= 0 && digit <= 9) {
                value = significant < LONG_DIGITS ? value * 10 + digit : value;
                significant += value == 0 ? 0 : 1;
            } else if (digit == '.' - '0' && point < 0) {
                point = at;
            } else {
                break;
            }
        }
        digits = value;
        count = Math.min(significant, LONG_DIGITS);
        scale = (point < 0 ? 0 : at - point - 1) - (significant - count);
        isInteger = point < 0 && at == text.length();
        boolean hasDigits = at - start > (point < 0 ? 0 : 1);
        return hasDigits && (at == text.length() || parseExponent(at)) && Math.abs(count - scale) <= MOST_EXPONENT;
    }

    private boolean parseExponent(int at) {
        if (Character.toUpperCase(text.charAt(at)) != 'E' || at + 1 == text.length()) {
            return false;
        }
        char sign = text.charAt(at + 1);
        int exponent = text.wholeNumber(sign == '-' || sign == '+' ? at + 2 : at + 1);
        scale += sign == '-' ? exponent : -exponent;
        return exponent != CellText.NOT_A_NUMBER;
    }

    double approximate() {
        double size =
                scale >= 0 && scale <= LONG_DIGITS ? (double) digits / POWERS[scale] : digits * Math.pow(10, -scale);
        return negative ? -size : size;
    }

    /**
     * Writes the plain decimal and returns its end. Digits past the fifteenth are binary noise and are rounded off,
     * except in an integer spelt out in full, which may be an identifier.
     */
    int write(byte[] into, int at) {
        long value = digits;
        int places = scale;
        if (count > SIGNIFICANT_DIGITS && !isInteger) {
            long unit = POWERS[count - SIGNIFICANT_DIGITS];
            long rest = value % unit;
            if (2 * rest == unit) {
                return writeExactly(into, at);
            }
            value = value / unit + (2 * rest > unit ? 1 : 0);
            places -= count - SIGNIFICANT_DIGITS;
        }
        return places < 0 || places > LONG_DIGITS
                ? writeExactly(into, at)
                : writeTrimmed(negative ? -value : value, places, into, at);
    }

    /** As {@link #write(byte[], int)}, for a finite number that is stored in binary. */
    static int write(double number, byte[] into, int at) {
        double size = Math.abs(number);
        if (size < POWERS[SIGNIFICANT_DIGITS] && size == Math.rint(size)) {
            return Spelling.writeLong((long) number, into, at);
        }
        int places = SIGNIFICANT_DIGITS - 1 - (int) Math.floor(Math.log10(size));
        if (places >= 0 && places <= LONG_DIGITS) {
            double scaled = size * POWERS[places];
            double rounded = Math.rint(scaled);
            if (scaled >= POWERS[SIGNIFICANT_DIGITS - 1] && Math.abs(scaled - rounded) < CLEAR_OF_A_TIE) {
                return writeTrimmed((long) Math.copySign(rounded, number), places, into, at);
            }
        }
        return writePlain(new BigDecimal(number).round(SIGNIFICANT), into, at);
    }

    private static int writeTrimmed(long unscaled, int scale, byte[] into, int at) {
        long value = unscaled;
        int places = scale;
        while (places > 0 && value % 10 == 0) {
            value /= 10;
            places--;
        }
        return Spelling.writeDecimal(value, places, into, at);
    }

    /** For numbers that are very large or small, or so near a tie that only the double can say how they round. */
    private int writeExactly(byte[] into, int at) {
        String stored = text.toString();
        double number = Double.parseDouble(stored);
        BigDecimal exact = isInteger || Double.isInfinite(number) ? new BigDecimal(stored) : new BigDecimal(number);
        return writePlain(isInteger ? exact : exact.round(SIGNIFICANT), into, at);
    }

    private static int writePlain(BigDecimal exact, byte[] into, int at) {
        byte[] plain = exact.stripTrailingZeros().toPlainString().getBytes(UTF_8);
        System.arraycopy(plain, 0, into, at, plain.length);
        return at + plain.length;
    }
}

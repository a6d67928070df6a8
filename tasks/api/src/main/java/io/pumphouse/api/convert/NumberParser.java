package io.pumphouse.api.convert;

import static io.pumphouse.api.rows.DecimalVector.COMPACT_DIGITS;

import io.pumphouse.api.rows.Vector;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Reads numbers as people write them: with either decimal mark, thousands marks, currency, percent or brackets. */
final class NumberParser implements TwoWayParser {
    static final int NONE = 0;

    private static final int MINUS_SIGN = 0x2212;
    private static final int CURLY_APOSTROPHE = 0x2019;
    // Well past any type's range, yet small enough that arithmetic on such a number takes no time.
    private static final int MOST_DIGITS = 1_000;
    private static final int MOST_EXPONENT = 2_000;

    private final boolean plainIsStandard;
    private final char[] digits = new char[MOST_DIGITS];
    private int digitCount;
    private int places;
    private int exponent;
    private boolean signed;
    private boolean negative;
    private boolean percent;
    private boolean scientific;
    private int currency;
    private int groupMark;
    private int decimalMark;
    private boolean open;

    /** {@code plainIsStandard} takes a bare 1.234 as proof of a decimal point. */
    NumberParser(boolean plainIsStandard) {
        this.plainIsStandard = plainIsStandard;
    }

    @Override
    public boolean read(Text text) {
        signed = false;
        negative = false;
        percent = false;
        currency = NONE;
        boolean bracketed = readPrefix(text);
        if (!readDigits(text) || !readExponent(text) || !readSuffix(text, bracketed)) {
            return false;
        }
        boolean bare = currency == NONE && !percent && !bracketed;
        open &= !scientific && !(plainIsStandard && bare && decimalMark == '.');
        return true;
    }

    /** Whether a bracket was opened. */
    private boolean readPrefix(Text text) {
        boolean bracketed = false;
        while (true) {
            if (!signed && text.take('(')) {
                bracketed = true;
                signed = true;
                negative = true;
            } else if (!signed && text.take('+')) {
                signed = true;
            } else if (!takeMinus(text) && !takeCurrency(text)) {
                return bracketed;
            }
            text.skipSpaces();
        }
    }

    private boolean readSuffix(Text text, boolean bracketed) {
        boolean unclosed = bracketed;
        while (!text.atEnd()) {
            text.skipSpaces();
            if (unclosed && text.take(')')) {
                unclosed = false;
            } else if (!percent && text.take('%')) {
                percent = true;
            } else if (!takeMinus(text) && !takeCurrency(text)) {
                return false;
            }
        }
        return !unclosed && !(percent && currency != NONE);
    }

    private boolean takeMinus(Text text) {
        if (signed || !(text.take('-') || text.take(MINUS_SIGN))) {
            return false;
        }
        signed = true;
        negative = true;
        return true;
    }

    private boolean takeCurrency(Text text) {
        int sign = text.peek();
        // A cent sign changes the unit, so dropping it would change the amount.
        if (currency != NONE || sign == '¢' || Character.getType(sign) != Character.CURRENCY_SYMBOL) {
            return false;
        }
        currency = sign;
        return text.take(sign);
    }

    /** Reads runs of digits with marks between. The last mark is the decimal one unless it repeats the first. */
    private boolean readDigits(Text text) {
        digitCount = 0;
        groupMark = NONE;
        decimalMark = NONE;
        places = 0;
        int leading = takeRun(text);
        int mark = takeMark(text);
        if (mark == NONE) {
            open = false;
            return leading > 0;
        }
        boolean canGroup = leading >= 1 && leading <= 3 && digits[0] != '0';
        int run = takeRun(text);
        int next = takeMark(text);
        open = next == NONE && isDecimalMark(mark) && canGroup && run == 3;
        if (next == NONE && isDecimalMark(mark)) {
            decimalMark = mark;
            places = run;
            return run > 0;
        }
        groupMark = mark;
        // India puts pairs before the last three digits: 12,34,567.
        int middleRun = mark == ',' && leading <= 2 && run == 2 ? 2 : 3;
        while (next == mark && run == middleRun) {
            run = takeRun(text);
            next = takeMark(text);
        }
        if (next != NONE) {
            decimalMark = next;
            places = takeRun(text);
        }
        return canGroup && run == 3 && (next == NONE || (next != mark && isDecimalMark(next)));
    }

    private int takeRun(Text text) {
        int before = digitCount;
        while (digitCount < MOST_DIGITS && !text.atEnd() && Text.isDigit(text.data[text.at])) {
            digits[digitCount++] = (char) text.data[text.at++];
        }
        return digitCount - before;
    }

    /** Takes a mark that has a digit after it, giving one character for all spaces and one for all apostrophes. */
    private static int takeMark(Text text) {
        int mark = text.peek() == CURLY_APOSTROPHE ? '\'' : text.peek();
        if (mark >= ' ' && Text.isSpace(mark)) {
            mark = ' ';
        }
        int before = text.at;
        if (isDecimalMark(mark) || mark == ' ' || mark == '\'') {
            text.skip();
            if (Text.isDigit(text.peek())) {
                return mark;
            }
        }
        text.at = before;
        return NONE;
    }

    private static boolean isDecimalMark(int mark) {
        return mark == '.' || mark == ',';
    }

    private boolean readExponent(Text text) {
        exponent = 0;
        scientific = text.take("e");
        if (!scientific) {
            return true;
        }
        boolean down = !text.take('+') && (text.take('-') || text.take(MINUS_SIGN));
        int first = text.at;
        while (Text.isDigit(text.peek())) {
            exponent = Math.min(MOST_EXPONENT, exponent * 10 + text.takeNumber(1, 1));
        }
        exponent = down ? -exponent : exponent;
        return text.at > first && groupMark == NONE;
    }

    @Override
    public @Nullable Reading proves() {
        if (open) {
            return null;
        }
        if (decimalMark == '.' || groupMark == ',') {
            return Reading.POINT;
        }
        return decimalMark == ',' || groupMark == '.' ? Reading.COMMA : null;
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    /** Reads an open value's one mark as this reading would. */
    void resolve(Reading reading) {
        if ((decimalMark == '.') != (reading == Reading.POINT)) {
            groupMark = decimalMark;
            decimalMark = NONE;
            places = 0;
        }
    }

    @Nullable
    Refusal putInto(NumberTarget target, Vector output, int row) {
        int scale = places - exponent + (percent ? 2 : 0);
        if (digitCount > COMPACT_DIGITS || scale < 0 || scale > COMPACT_DIGITS) {
            BigDecimal size = new BigDecimal(digits, 0, digitCount).scaleByPowerOfTen(-scale);
            return target.put(negative ? size.negate() : size, output, row);
        }
        long unscaled = 0;
        for (int i = 0; i < digitCount; i++) {
            unscaled = unscaled * 10 + digits[i] - '0';
        }
        return target.put(negative ? -unscaled : unscaled, scale, output, row);
    }

    int currency() {
        return currency;
    }

    int groupMark() {
        return groupMark;
    }

    int decimalMark() {
        return decimalMark;
    }

    /** Whether the value is a measure that could have places, even if it has none. */
    boolean isMeasure() {
        return currency != NONE || percent || scientific;
    }

    /** Whether the value may be a code that a number would spoil: 00501, +441234 or 12E3. */
    boolean mayBeCode() {
        boolean leadingZero = digitCount - places > 1 && digits[0] == '0';
        return leadingZero || (decimalMark == NONE && ((signed && !negative) || (scientific && exponent >= 0)));
    }
}

package io.pumphouse.api.convert;

import org.jspecify.annotations.Nullable;

/** Reads dates and times that have no declared format. */
final class DateParser implements TwoWayParser {
    /** Two-digit years fall in the century that starts here, as they do in SQL Server. */
    static final int FIRST_SHORT_YEAR = 1950;

    final Moment moment = new Moment();

    private final MonthNames months;
    private int first;
    private int second;
    private int year;
    private boolean shortYear;
    private int mark;
    private boolean yearFirst;
    private boolean open;
    private @Nullable Reading proved;

    DateParser(MonthNames months) {
        this.months = months;
    }

    static int fullYear(int twoDigits) {
        return FIRST_SHORT_YEAR + Math.floorMod(twoDigits - FIRST_SHORT_YEAR, 100);
    }

    @Override
    public boolean read(Text text) {
        moment.clear();
        open = false;
        proved = null;
        shortYear = false;
        mark = Text.END;
        int digits = text.digitsAhead();
        yearFirst = digits == 4;
        boolean dated;
        if (digits == 0) {
            dated = readNameFirst(text);
        } else {
            dated = yearFirst ? readYearFirst(text) : readYearLast(text, digits);
        }
        if (!dated) {
            text.rewind();
            return TimeParser.read(text, moment);
        }
        if (text.atEnd()) {
            return true;
        }
        text.take(',');
        return (text.take("t") || text.skipSpaces()) && TimeParser.read(text, moment);
    }

    private boolean readYearFirst(Text text) {
        year = text.takeNumber(4, 4);
        int separator = text.peek();
        if (!isMark(separator)) {
            return false;
        }
        text.skip();
        int month = Text.isDigit(text.peek()) ? text.takeNumber(1, 2) : months.take(text);
        return text.take(separator) && moment.setDate(year, month, text.takeNumber(1, 2));
    }

    private boolean readNameFirst(Text text) {
        int month = months.take(text);
        skipGap(text);
        int day = text.takeNumber(1, 2);
        skipOrdinal(text);
        return skipGap(text) && takeYear(text) && moment.setDate(year, month, day);
    }

    private boolean readYearLast(Text text, int firstDigits) {
        first = text.takeNumber(1, 2);
        if (isMark(text.peek()) && Text.isDigit(text.characterAt(text.at + 1))) {
            mark = text.peek();
            text.skip();
            second = text.takeNumber(1, 2);
            return text.take(mark) && takeYear(text) && weighOrders(firstDigits);
        }
        skipOrdinal(text);
        skipGap(text);
        int month = months.take(text);
        skipGap(text);
        return takeYear(text) && moment.setDate(year, month, first);
    }

    private boolean weighOrders(int firstDigits) {
        boolean dayFirst = Dates.isValid(year, second, first);
        boolean monthFirst = Dates.isValid(year, first, second);
        // 25/06/24 proves nothing, since it is also 24 June 2025.
        boolean mayBeYearFirst = shortYear && firstDigits == 2 && Dates.isValid(fullYear(first), second, year % 100);
        if (!dayFirst && !monthFirst) {
            return false;
        }
        open = mayBeYearFirst || (dayFirst && monthFirst && first != second);
        Reading possible = dayFirst ? Reading.DAY_FIRST : Reading.MONTH_FIRST;
        proved = !open && dayFirst != monthFirst ? possible : null;
        return resolve(possible);
    }

    @Override
    public boolean resolve(Reading reading) {
        return reading == Reading.DAY_FIRST ? moment.setDate(year, second, first) : moment.setDate(year, first, second);
    }

    private boolean takeYear(Text text) {
        int digits = text.digitsAhead();
        shortYear = digits == 2;
        year = shortYear ? fullYear(text.takeNumber(2, 2)) : text.takeNumber(4, 4);
        return shortYear || digits == 4;
    }

    private static void skipOrdinal(Text text) {
        if (!text.take("st") && !text.take("nd") && !text.take("rd")) {
            text.take("th");
        }
    }

    /** Skips what stands beside a month's name, such as the ". " and ", " of "Jan. 5, 2024". */
    private static boolean skipGap(Text text) {
        int before = text.at;
        text.take('.');
        if (!text.take('-') && !text.take('/')) {
            text.take(',');
            text.skipSpaces();
        }
        return text.at > before;
    }

    private static boolean isMark(int character) {
        return character == '-' || character == '/' || character == '.';
    }

    @Override
    public @Nullable Reading proves() {
        return proved;
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    boolean isYearFirst() {
        return yearFirst;
    }

    /** Whether the value may as well be a version or a bank's code, as 1.13.10 and 12-13-45 may. */
    boolean mayBeCode() {
        return shortYear && (mark == '.' || mark == '-');
    }
}

package io.pumphouse.api.convert;

import java.util.BitSet;
import java.util.List;

/** Runs the usual pattern letters straight over a value's bytes. */
final class CommonDateFormat implements DateFormat {
    private static final int ABSENT = -1;

    private final PatternPart[] parts;
    private final boolean[] packed;
    private final MonthNames months;
    private int year;
    private int month;
    private int day;
    private int hour;
    private int minute;
    private int second;
    private int nano;
    private int half;

    CommonDateFormat(List<PatternPart> parts, MonthNames months) {
        this.parts = parts.toArray(new PatternPart[0]);
        this.months = months;
        packed = new boolean[parts.size()];
        for (int i = 0; i < packed.length; i++) {
            packed[i] = PatternPart.isPacked(parts, i);
        }
    }

    static boolean supports(List<PatternPart> parts) {
        BitSet seen = new BitSet();
        for (int i = 0; i < parts.size(); i++) {
            PatternPart part = parts.get(i);
            if (part.isLiteral()) {
                continue;
            }
            boolean known = switch (part.character()) {
                case 'y', 'u' -> part.count() == 2 || part.count() == 4;
                case 'd', 'H', 'h', 'm', 's' -> part.count() <= 2;
                case 'M' -> part.count() <= 4;
                case 'X', 'x', 'Z' -> part.count() <= 3;
                case 'S' -> i + 1 == parts.size() || !parts.get(i + 1).isNumber();
                case 'a' -> part.count() == 1;
                default -> false;
            };
            boolean widthIsUnknown = part.isNumber() && part.count() == 1 && PatternPart.isPacked(parts, i);
            if (!known || widthIsUnknown || seen.get(part.character())) {
                return false;
            }
            seen.set(part.character());
        }
        return true;
    }

    @Override
    public boolean read(Text text, Moment moment) {
        moment.clear();
        year = ABSENT;
        month = ABSENT;
        day = 1;
        hour = ABSENT;
        minute = 0;
        second = 0;
        nano = 0;
        half = TimeParser.NO_HALF;
        for (int i = 0; i < parts.length; i++) {
            if (!(parts[i].isLiteral() ? takeLiteral(parts[i].character(), text) : takeField(i, text, moment))) {
                return false;
            }
        }
        return text.atEnd()
                && (year == ABSENT || moment.setDate(year, month, day))
                && (hour == ABSENT || moment.setTime(TimeParser.hourOfDay(hour, half), minute, second, nano));
    }

    private static boolean takeLiteral(int character, Text text) {
        return character == ' ' ? text.skipSpaces() : text.take(character);
    }

    private boolean takeField(int index, Text text, Moment moment) {
        PatternPart part = parts[index];
        int least = packed[index] ? 2 : 1;
        int value = switch (part.character()) {
            case 'y', 'u' -> takeYear(part.count(), packed[index], text);
            case 'M' -> part.isMonthName() ? takeMonthName(index, text) : text.takeNumber(least, 2);
            case 'd' -> text.takeNumber(least, 2);
            case 'H', 'h' -> text.takeNumber(least, 2);
            case 'm' -> text.takeNumber(part.count(), 2);
            case 's' -> text.takeNumber(part.count(), 2);
            case 'S' -> TimeParser.takeFraction(text);
            case 'a' -> TimeParser.takeHalfOfDay(text);
            default -> TimeParser.takeOffset(text, moment) ? 0 : -1;
        };
        store(part.character(), value);
        return value >= 0;
    }

    private void store(int letter, int value) {
        switch (letter) {
            case 'y', 'u' -> year = value;
            case 'M' -> month = value;
            case 'd' -> day = value;
            case 'H', 'h' -> hour = value;
            case 'm' -> minute = value;
            case 's' -> second = value;
            case 'S' -> nano = value;
            case 'a' -> half = value;
            default -> {}
        }
    }

    /** A year that stands alone may have two digits or four, but yyyy before the month needs four: 25/06/24. */
    private int takeYear(int letters, boolean isPacked, Text text) {
        int digits = isPacked ? letters : text.digitsAhead();
        if (digits == 2 && (letters == 2 || month != ABSENT)) {
            int twoDigits = text.takeNumber(2, 2);
            return twoDigits < 0 ? -1 : DateParser.fullYear(twoDigits);
        }
        return digits == 4 ? text.takeNumber(4, 4) : -1;
    }

    private int takeMonthName(int index, Text text) {
        int named = months.take(text);
        if (index + 1 == parts.length || parts[index + 1].character() != '.') {
            text.take('.');
        }
        return named;
    }
}

package io.pumphouse.api.convert;

import io.pumphouse.api.rows.DecimalVector;

/** Reads a time of day and its parts. */
final class TimeParser {
    static final int NO_HALF = -1;

    private static final int NANO_DIGITS = 9;
    private static final int MOST_OFFSET_SECONDS = 18 * 3600;

    private TimeParser() {}

    /** Reads the rest of the text as 9:30, 09:30:15.25 or 9 PM, with an offset or without. */
    static boolean read(Text text, Moment moment) {
        int hour = text.takeNumber(1, 2);
        int minute = 0;
        int second = 0;
        int nano = 0;
        boolean hasMinutes = text.take(':');
        if (hasMinutes) {
            minute = text.takeNumber(2, 2);
            if (text.take(':')) {
                second = text.takeNumber(2, 2);
                nano = text.take('.') || text.take(',') ? takeFraction(text) : 0;
            }
        }
        text.skipSpaces();
        int half = takeHalfOfDay(text);
        text.skipSpaces();
        return (hasMinutes || half != NO_HALF)
                && moment.setTime(hourOfDay(hour, half), minute, second, nano)
                && (text.atEnd() || (takeOffset(text, moment) && text.atEnd()));
    }

    /** Takes the places of a second as nanoseconds; -1 if there are none. */
    static int takeFraction(Text text) {
        int places = Math.min(text.digitsAhead(), NANO_DIGITS);
        if (places == 0) {
            return -1;
        }
        int nano = text.takeNumber(places, places) * (int) DecimalVector.powerOfTen(NANO_DIGITS - places);
        while (Text.isDigit(text.peek())) {
            // No type keeps these, so it is enough to remember that one was not zero.
            nano |= Integer.signum(text.takeNumber(1, 1));
        }
        return nano;
    }

    /** Takes AM or PM as the hour that it starts at, or gives {@link #NO_HALF}. */
    static int takeHalfOfDay(Text text) {
        if (text.take("am") || text.take("a.m.")) {
            return 0;
        }
        return text.take("pm") || text.take("p.m.") ? 12 : NO_HALF;
    }

    /** Negative if a twelve-hour clock has no such hour. */
    static int hourOfDay(int hour, int half) {
        if (half == NO_HALF) {
            return hour;
        }
        return hour >= 1 && hour <= 12 ? hour % 12 + half : -1;
    }

    /** Takes Z, UTC, GMT, +02, +0200 or +02:00. */
    static boolean takeOffset(Text text, Moment moment) {
        if (text.take("z") || text.take("utc") || text.take("gmt")) {
            moment.offsetSeconds = 0;
            return true;
        }
        boolean west = text.take('-');
        if (!west && !text.take('+')) {
            return false;
        }
        int hours = text.takeNumber(2, 2);
        int minutes = text.take(':') || text.digitsAhead() > 0 ? text.takeNumber(2, 2) : 0;
        int seconds = hours * 3600 + minutes * 60;
        moment.offsetSeconds = west ? -seconds : seconds;
        return hours >= 0 && minutes >= 0 && minutes < 60 && seconds <= MOST_OFFSET_SECONDS;
    }
}

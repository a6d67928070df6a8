package io.pumphouse.api.convert;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The parts of one date, time or both. One instance is filled again for each value. */
final class Moment {
    static final long NANOS_PER_MICRO = 1_000;
    static final long NANOS_PER_SECOND = 1_000_000_000;
    static final int NONE = Integer.MIN_VALUE;

    long epochDay;
    long nanoOfDay;
    int offsetSeconds;
    /** The zone that the value itself names, if it has no offset. */
    @Nullable
    ZoneId zone;

    void clear() {
        epochDay = NONE;
        nanoOfDay = NONE;
        offsetSeconds = NONE;
        zone = null;
    }

    boolean hasDate() {
        return epochDay != NONE;
    }

    boolean hasTime() {
        return nanoOfDay != NONE;
    }

    boolean hasOffset() {
        return offsetSeconds != NONE;
    }

    /** False if there is no such date. */
    boolean setDate(int year, int month, int day) {
        epochDay = Dates.isValid(year, month, day) ? Dates.epochDay(year, month, day) : NONE;
        return hasDate();
    }

    /** False if there is no such time. */
    boolean setTime(int hour, int minute, int second, int nano) {
        nanoOfDay = (hour * 3600L + minute * 60L + second) * NANOS_PER_SECOND + nano;
        return (hour | minute | second | nano) >= 0 && hour < 24 && minute < 60 && second < 60;
    }
}

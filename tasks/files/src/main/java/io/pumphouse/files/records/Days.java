package io.pumphouse.files.records;

import io.pumphouse.api.rows.LongVector;
import java.time.LocalDate;

/** The dates that a column can hold: those of the years 1 to 9999. */
public final class Days {
    public static final long MILLIS_PER_DAY = 86_400_000;
    /** 1 January 1970 as Borland numbers days, from 1 January 1. */
    public static final long BORLAND_EPOCH = 719_163;

    private static final long FIRST = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long LAST = LocalDate.of(9999, 12, 31).toEpochDay();

    private Days() {}

    public static long checked(long epochDay) {
        if (epochDay < FIRST || epochDay > LAST) {
            throw new BadValue(epochDay + " days from 1970", "a date in the years 1 to 9999");
        }
        return epochDay;
    }

    public static long micros(long epochDay, long millisOfDay) {
        return checked(epochDay) * LongVector.MICROS_PER_DAY + microsOfDay(millisOfDay);
    }

    public static long microsOfDay(long millis) {
        if (millis < 0 || millis >= MILLIS_PER_DAY) {
            throw new BadValue(millis + " ms", "a time of day");
        }
        return millis * 1000;
    }

    /** A timestamp of Paradox or dBase 7, which counts milliseconds in a floating-point number. */
    public static long borlandMicros(double millis) {
        long whole = Math.round(millis);
        return micros(Math.floorDiv(whole, MILLIS_PER_DAY) - BORLAND_EPOCH, Math.floorMod(whole, MILLIS_PER_DAY));
    }
}

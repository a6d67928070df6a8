package io.pumphouse.files.sheet;

import io.pumphouse.api.convert.Dates;
import io.pumphouse.api.convert.Spelling;
import io.pumphouse.api.rows.CellVector.CellKind;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells dates, times and durations. A method returns null, and writes nothing, for a value that is none of them. */
final class DateWriter {
    private static final long MICROS_PER_MILLI = 1_000;
    private static final long MILLIS_PER_HOUR = 3_600_000;
    private static final long MILLIS_PER_DAY = 24 * MILLIS_PER_HOUR;
    private static final long DAY_ZERO_1900 = Dates.epochDay(1899, 12, 30);
    private static final long DAY_ZERO_1904 = Dates.epochDay(1904, 1, 1);
    // Excel takes 1900 for a leap year, so the days before this one are counted from a day later.
    private static final long FALSE_LEAP_DAY = 60;
    private static final double MOST_DAYS = 1e7;
    private static final Pattern PAST_NANOS = Pattern.compile("(\\.\\d{9})\\d+");

    private final CellWriter out;
    private final boolean from1904;

    DateWriter(CellWriter out, boolean from1904) {
        this.out = out;
        this.from1904 = from1904;
    }

    @Nullable
    CellKind writeDays(double days, NumberStyle style) {
        if (Math.abs(days) >= MOST_DAYS) {
            return null;
        }
        long millis = Math.round(days * MILLIS_PER_DAY);
        return style == NumberStyle.DURATION ? writeDuration(millis) : writeSerial(millis, style);
    }

    /** Returns null for a number that Excel cannot show as a date either. */
    private @Nullable CellKind writeSerial(long millis, NumberStyle style) {
        long days = millis / MILLIS_PER_DAY;
        long epochDay = from1904 ? DAY_ZERO_1904 + days : DAY_ZERO_1900 + days + (days < FALSE_LEAP_DAY ? 1 : 0);
        if (millis < 0 || !Dates.isInRange(epochDay)) {
            return null;
        }
        if (days == 0 && (style == NumberStyle.TIME || !from1904)) {
            return writeTime(millis);
        }
        if (days == FALSE_LEAP_DAY && !from1904) {
            return out.writeError("#1900-02-29 (a day that only Excel has)");
        }
        return writeMoment(epochDay * MILLIS_PER_DAY + millis % MILLIS_PER_DAY);
    }

    private CellKind writeTime(long millis) {
        out.advanceTo(Spelling.writeTime(millis * MICROS_PER_MILLI, out.data(), out.used()));
        return CellKind.TEMPORAL;
    }

    private CellKind writeMoment(long epochMillis) {
        out.advanceTo(
                epochMillis % MILLIS_PER_DAY == 0
                        ? Spelling.writeDate(epochMillis / MILLIS_PER_DAY, out.data(), out.used())
                        : Spelling.writeTimestamp(epochMillis * MICROS_PER_MILLI, out.data(), out.used()));
        return CellKind.TEMPORAL;
    }

    /** As text such as 36:30:00, since it is neither a time of day nor a number that its owner would know. */
    private CellKind writeDuration(long millis) {
        long hours = Math.abs(millis) / MILLIS_PER_HOUR;
        if (millis < 0) {
            out.data()[out.used()] = '-';
            out.advanceTo(out.used() + 1);
        }
        if (hours >= 100) {
            out.advanceTo(Spelling.writeLong(hours / 100, out.data(), out.used()));
        }
        int start = out.used();
        writeTime(Math.abs(millis) % MILLIS_PER_HOUR);
        out.data()[start] = (byte) ('0' + hours / 10 % 10);
        out.data()[start + 1] = (byte) ('0' + hours % 10);
        return CellKind.TEXT;
    }

    /** Writers give more places of a second than Java parses. */
    private static String toNanos(String iso) {
        return iso.indexOf('.') < 0 ? iso : PAST_NANOS.matcher(iso).replaceFirst("$1");
    }

    /** OpenDocument keeps a time of day as the time since midnight. */
    @Nullable
    CellKind writeIsoDuration(String stored) {
        out.reserve(Spelling.MOST_BYTES);
        try {
            String iso = toNanos(stored.replace("P0Y0M", "P"));
            long millis = Math.round(Duration.parse(iso).dividedBy(ChronoUnit.MICROS.getDuration()) / 1e3);
            return millis >= 0 && millis < MILLIS_PER_DAY ? writeTime(millis) : writeDuration(millis);
        } catch (DateTimeParseException | ArithmeticException e) {
            return null;
        }
    }

    @Nullable
    CellKind writeIsoDate(String stored, NumberStyle style) {
        String iso = stored.endsWith("Z") ? stored.substring(0, stored.length() - 1) : stored;
        out.reserve(Spelling.MOST_BYTES);
        try {
            int split = iso.indexOf('T');
            String date = split >= 0 ? iso.substring(0, split) : iso.contains(":") ? "" : iso;
            long nanos = date.equals(iso)
                    ? 0
                    : LocalTime.parse(toNanos(iso.substring(split + 1))).toNanoOfDay();
            long millis = Math.round(nanos / 1e6);
            if (date.isEmpty()) {
                return writeTime(Math.min(millis, MILLIS_PER_DAY - 1));
            }
            long epochDay = LocalDate.parse(date).toEpochDay();
            if (style == NumberStyle.DURATION) {
                long days = epochDay - (from1904 ? DAY_ZERO_1904 : DAY_ZERO_1900);
                days -= !from1904 && days > 0 && days <= FALSE_LEAP_DAY ? 1 : 0;
                return writeDuration(days * MILLIS_PER_DAY + millis);
            }
            if (style == NumberStyle.TIME && epochDay >= DAY_ZERO_1900 && epochDay <= DAY_ZERO_1900 + 1) {
                return writeTime(Math.min(millis, MILLIS_PER_DAY - 1));
            }
            return Dates.isInRange(epochDay + millis / MILLIS_PER_DAY)
                    ? writeMoment(epochDay * MILLIS_PER_DAY + millis)
                    : null;
        } catch (DateTimeParseException e) {
            return null;
        }
    }
}

package io.pumphouse.expression;

import io.pumphouse.api.Names;
import io.pumphouse.api.rows.RowErrors;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.TemporalUnit;
import java.time.temporal.WeekFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The parts of a date. Weeks start on Sunday, and week 1 holds 1 January. */
enum DatePart {
    YEAR("yy", "yyyy"),
    QUARTER("qq", "q"),
    MONTH("mm", "m"),
    DAYOFYEAR("dy", "y"),
    DAY("dd", "d"),
    WEEK("wk", "ww"),
    WEEKDAY("dw", "w"),
    HOUR("hh", "hh"),
    MINUTE("mi", "n"),
    SECOND("ss", "s"),
    MILLISECOND("ms", "ms");

    private final String abbreviation;
    private final String otherAbbreviation;

    DatePart(String abbreviation, String otherAbbreviation) {
        this.abbreviation = abbreviation;
        this.otherAbbreviation = otherAbbreviation;
    }

    /** The part that a call's first argument names. */
    static DatePart of(Call call) {
        String written = call.literalString(0, "date part", "day").toLowerCase(Locale.ROOT);
        List<String> names = new ArrayList<>();
        for (DatePart part : values()) {
            String name = part.name().toLowerCase(Locale.ROOT);
            if (written.equals(name) || written.equals(part.abbreviation) || written.equals(part.otherAbbreviation)) {
                return part;
            }
            names.add(name);
        }
        throw call.invalid(0, RowErrors.quote(written) + " is not a date part; " + Names.suggest(written, names));
    }

    int in(LocalDateTime time) {
        return time.get(
                switch (this) {
                    case YEAR -> ChronoField.YEAR;
                    case QUARTER -> IsoFields.QUARTER_OF_YEAR;
                    case MONTH -> ChronoField.MONTH_OF_YEAR;
                    case DAYOFYEAR -> ChronoField.DAY_OF_YEAR;
                    case DAY -> ChronoField.DAY_OF_MONTH;
                    case WEEK -> WeekFields.SUNDAY_START.weekOfYear();
                    case WEEKDAY -> WeekFields.SUNDAY_START.dayOfWeek();
                    case HOUR -> ChronoField.HOUR_OF_DAY;
                    case MINUTE -> ChronoField.MINUTE_OF_HOUR;
                    case SECOND -> ChronoField.SECOND_OF_MINUTE;
                    case MILLISECOND -> ChronoField.MILLI_OF_SECOND;
                });
    }

    TemporalUnit unit() {
        return switch (this) {
            case YEAR -> ChronoUnit.YEARS;
            case QUARTER -> IsoFields.QUARTER_YEARS;
            case MONTH -> ChronoUnit.MONTHS;
            case DAYOFYEAR, DAY, WEEKDAY -> ChronoUnit.DAYS;
            case WEEK -> ChronoUnit.WEEKS;
            case HOUR -> ChronoUnit.HOURS;
            case MINUTE -> ChronoUnit.MINUTES;
            case SECOND -> ChronoUnit.SECONDS;
            case MILLISECOND -> ChronoUnit.MILLIS;
        };
    }

    /** How many of this part's boundaries lie between two times. */
    long boundaries(LocalDateTime from, LocalDateTime to) {
        return unit().between(start(from), start(to));
    }

    private LocalDateTime start(LocalDateTime time) {
        LocalDateTime day = time.truncatedTo(ChronoUnit.DAYS);
        return switch (this) {
            case YEAR -> day.withDayOfYear(1);
            case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1);
            case MONTH -> day.withDayOfMonth(1);
            case WEEK -> day.with(TemporalAdjusters.previousOrSame(DayOfWeek.SUNDAY));
            default -> time.truncatedTo(unit());
        };
    }
}

package io.pumphouse.api.convert;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;

/** Leaves weekdays, zones, optional sections and other rare letters to the JDK. */
final class RareDateFormat implements DateFormat {
    private final DateTimeFormatter formatter;

    RareDateFormat(String pattern, Locale locale, List<PatternPart> parts) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        try {
            for (int i = 0; i < parts.size(); i++) {
                append(builder, parts.get(i), PatternPart.isPacked(parts, i));
            }
        } catch (IllegalArgumentException e) {
            throw DeclaredFormat.bad(
                    pattern,
                    "cannot be read (" + e.getMessage()
                            + "); use the letters of a format such as dd/MM/yyyy HH:mm:ss, and put other words in single quotes");
        }
        if (parts.stream().anyMatch(part -> part.isOneOf("ML"))
                && parts.stream().noneMatch(part -> part.isOneOf("d"))) {
            builder.parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
        }
        formatter = builder.toFormatter(locale).withResolverStyle(ResolverStyle.STRICT);
    }

    private static void append(DateTimeFormatterBuilder builder, PatternPart part, boolean packed) {
        String character = Character.toString(part.character());
        if (part.isLiteral()) {
            builder.appendLiteral(character);
        } else if (part.isOneOf("yu") && part.count() == 2) {
            builder.appendValueReduced(ChronoField.YEAR, 2, packed ? 2 : 4, DateParser.FIRST_SHORT_YEAR);
        } else if (part.isOneOf("yu")) {
            // Strict parsing wants an era beside y, and a single y would take 24 as the year 24.
            builder.appendValue(ChronoField.YEAR, 4);
        } else if (part.isOneOf("MdHh") && part.count() == 2 && !packed) {
            builder.appendPattern(character);
        } else if (part.isOneOf("]")) {
            closeSections(builder, part.count());
        } else {
            builder.appendPattern(character.repeat(part.count()));
        }
    }

    private static void closeSections(DateTimeFormatterBuilder builder, int count) {
        try {
            for (int i = 0; i < count; i++) {
                builder.optionalEnd();
            }
        } catch (IllegalStateException e) {
            throw new IllegalArgumentException("] has no [ before it", e);
        }
    }

    @Override
    public boolean read(Text text, Moment moment) {
        TemporalAccessor parsed;
        try {
            parsed = formatter.parse(text.toString());
        } catch (DateTimeException e) {
            return false;
        }
        moment.clear();
        LocalDate date = parsed.query(TemporalQueries.localDate());
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (time != null) {
            moment.nanoOfDay = time.toNanoOfDay();
        } else if (parsed.isSupported(ChronoField.HOUR_OF_AMPM)
                || parsed.isSupported(ChronoField.MINUTE_OF_HOUR)
                || parsed.isSupported(ChronoField.HOUR_OF_DAY)) {
            return false;
        }
        if (date != null && !moment.setDate(date.getYear(), date.getMonthValue(), date.getDayOfMonth())) {
            return false;
        }
        if (parsed.isSupported(ChronoField.OFFSET_SECONDS)) {
            moment.offsetSeconds = parsed.get(ChronoField.OFFSET_SECONDS);
        } else {
            moment.zone = parsed.query(TemporalQueries.zoneId());
        }
        return date != null || time != null;
    }
}

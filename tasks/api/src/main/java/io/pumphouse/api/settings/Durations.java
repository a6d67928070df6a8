package io.pumphouse.api.settings;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.RowErrors;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as settings and options spell them, such as {@code 90s}. */
public final class Durations {
    private static final Pattern SPELLING = Pattern.compile("(\\d{1,9}) ?(ms|s|m|h|d)");

    private Durations() {}

    public static String spell(Duration length) {
        long millis = length.toMillis();
        return millis % 1000 != 0
                ? millis + "ms"
                : millis % 60_000 != 0 ? length.toSeconds() + "s" : length.toMinutes() + "m";
    }

    public static Duration parse(String text) {
        Matcher parts = SPELLING.matcher(text);
        if (!parts.matches()) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    null,
                    RowErrors.quote(text) + " is not a length of time; write a number and ms, s, m, h or d, as in 90s");
        }
        ChronoUnit unit = switch (parts.group(2)) {
            case "ms" -> ChronoUnit.MILLIS;
            case "s" -> ChronoUnit.SECONDS;
            case "m" -> ChronoUnit.MINUTES;
            case "h" -> ChronoUnit.HOURS;
            default -> ChronoUnit.DAYS;
        };
        return Duration.of(Long.parseLong(parts.group(1)), unit);
    }
}

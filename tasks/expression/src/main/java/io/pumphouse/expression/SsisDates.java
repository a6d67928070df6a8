package io.pumphouse.expression;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;

/** How SSIS writes dates as text and as numbers. */
final class SsisDates {
    private static final LocalDateTime DAY_ZERO = LocalDateTime.of(1899, 12, 30, 0, 0);
    private static final double MILLIS_PER_DAY = 86_400_000;
    private static final Pattern MONTH_FIRST = Pattern.compile("^(\\d{1,2})/(\\d{1,2})/(\\d{4})\\b");
    private static final Pattern SPACED_OFFSET = Pattern.compile(" ([+-])(\\d{1,2}):(\\d{2})$");

    private SsisDates() {}

    /**
     * Respells a date that is written in the expression itself. Data never comes this way: its owner may well put the
     * day first.
     */
    static String toIso(String literal) {
        String dated = MONTH_FIRST
                .matcher(literal)
                .replaceFirst(date -> date.group(3) + "-" + twoDigits(date.group(1)) + "-" + twoDigits(date.group(2)));
        return SPACED_OFFSET
                .matcher(dated)
                .replaceFirst(offset -> offset.group(1) + twoDigits(offset.group(2)) + ":" + offset.group(3));
    }

    private static String twoDigits(String digits) {
        return digits.length() == 1 ? "0" + digits : digits;
    }

    /** The date, a space and the time, with a fraction only if there is one. */
    static Operand spell(Operand timestamp) {
        String offset = timestamp.type().kind() == DataType.Kind.TIMESTAMPTZ ? " +00:00" : "";
        Operand.RowFunction function = row -> {
            LocalDateTime time = LongVector.toDateTime(row.integer(0));
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ') + offset;
        };
        return Operand.boxed(Type.STRING, function, timestamp);
    }

    /** A DT_DATE counts days from 1899-12-30. Its fraction is the time of day, even where the days are negative. */
    static Operand fromSerial(Operand number) {
        Operand.RowFunction function = row -> DateFunction.inRange(() -> {
            long days = BigDecimal.valueOf(row.real(0)).toBigInteger().longValueExact();
            long millis = Math.round(Math.abs(row.real(0) - (double) days) * MILLIS_PER_DAY);
            return DAY_ZERO.plusDays(days).plus(millis, ChronoUnit.MILLIS);
        });
        return Operand.boxed(Type.of(SsisType.DT_DATE), function, number);
    }

    /** A DT_FILETIME counts tenths of a microsecond from 1601. */
    static Operand toTicks(Operand time) {
        long start = LocalDate.of(1601, 1, 1).toEpochDay() * LongVector.MICROS_PER_DAY;
        return Operand.boxed(Type.of(DataType.LONG), row -> (row.integer(0) - start) * 10, time);
    }

    /** SSIS gives a time the date of the day on which it is cast. */
    static Operand today(Operand time) {
        return Operand.boxed(
                Type.TIMESTAMP, row -> LocalDate.now(ZoneId.systemDefault()).atTime((LocalTime) row.boxed(0)), time);
    }

    static Operand toSerial(Operand date) {
        Operand.RowFunction function = row -> {
            LocalDate day = LongVector.toDateTime(row.integer(0)).toLocalDate();
            double days = (double) ChronoUnit.DAYS.between(DAY_ZERO.toLocalDate(), day);
            double fraction =
                    (double) Math.floorMod(row.integer(0), LongVector.MICROS_PER_DAY) / LongVector.MICROS_PER_DAY;
            return days < 0 ? days - fraction : days + fraction;
        };
        return Operand.boxed(Type.DOUBLE, function, date);
    }
}

package io.pumphouse.api.convert;

import static io.pumphouse.api.rows.LongVector.MICROS_PER_DAY;
import static io.pumphouse.api.rows.LongVector.MICROS_PER_SECOND;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DataType.Kind;
import io.pumphouse.api.rows.DecimalVector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads dates and timestamps whose every field has a fixed place, which most columns' values do. */
final class FixedLayout {
    /** What {@link #read} gives for a value that the general parsers must judge. */
    static final long DECLINED = Long.MIN_VALUE;

    private static final String FIELDS = "yMdHmsS";
    private static final int DATE_LENGTH = 10;
    private static final String LONGEST_TIME = "HH:mm:ss.SSSSSS";
    private static final int ABSENT = -1;

    private final int length;
    private final int yearAt;
    private final int monthAt;
    private final int dayAt;
    private final int hourAt;
    private final int minuteAt;
    private final int secondAt;
    private final int fractionAt;
    private final int fractionDigits;
    private final int[] markPlaces;
    private final byte[] marks;
    private final boolean wantsDays;

    /** {@code template} has a field's letter in the place of each digit. */
    private FixedLayout(String template, DataType type) {
        length = template.length();
        yearAt = template.indexOf('y');
        monthAt = template.indexOf('M');
        dayAt = template.indexOf('d');
        hourAt = template.indexOf('H');
        minuteAt = template.indexOf('m');
        secondAt = template.indexOf('s');
        fractionAt = template.indexOf('S');
        fractionDigits = fractionAt == ABSENT ? 0 : template.lastIndexOf('S') - fractionAt + 1;
        marks = template.getBytes(UTF_8);
        int[] places = new int[length];
        int count = 0;
        for (int i = 0; i < length; i++) {
            if (FIELDS.indexOf(marks[i]) < 0) {
                places[count++] = i;
            }
        }
        markPlaces = Arrays.copyOf(places, count);
        wantsDays = type.kind() == Kind.DATE;
    }

    /** The layout of a declared format, or null if it has none. */
    static @Nullable FixedLayout of(List<PatternPart> parts, DataType type) {
        StringBuilder template = new StringBuilder();
        for (PatternPart part : parts) {
            boolean fixed = part.isLiteral()
                    ? part.character() < 0x80 && FIELDS.indexOf(part.character()) < 0
                    : part.isOneOf("S")
                            || (part.isOneOf("y") && part.count() == 4)
                            || (part.isOneOf("MdHms") && part.count() == 2);
            if (!fixed) {
                return null;
            }
            template.append(Character.toString(part.character()).repeat(Math.max(1, part.count())));
        }
        return CommonDateFormat.supports(parts) ? of(template.toString(), false, type) : null;
    }

    /** The layout of a value that has just been read in this order (null for the year first), or null. */
    static @Nullable FixedLayout like(Text value, @Nullable Reading order, DataType type) {
        boolean utc = value.data[value.end - 1] == 'Z';
        int length = value.end - value.start - (utc ? 1 : 0);
        int timeLength = length - DATE_LENGTH - 1;
        boolean timed = timeLength == 5 || timeLength == 8 || (timeLength >= 10 && timeLength <= LONGEST_TIME.length());
        if (length != DATE_LENGTH && !timed) {
            return null;
        }
        String date = order == null ? "yyyy-MM-dd" : order == Reading.DAY_FIRST ? "dd-MM-yyyy" : "MM-dd-yyyy";
        char mark = (char) value.data[value.start + date.indexOf('-')];
        if (mark != '-' && mark != '/' && mark != '.') {
            return null;
        }
        String time = timed
                ? (value.data[value.start + DATE_LENGTH] == 'T' ? "T" : " ") + LONGEST_TIME.substring(0, timeLength)
                : "";
        FixedLayout layout = of(date.replace('-', mark) + time + (utc ? "Z" : ""), utc, type);
        return layout == null || layout.read(value.data, value.start, value.end) == DECLINED ? null : layout;
    }

    private static @Nullable FixedLayout of(String template, boolean utc, DataType type) {
        FixedLayout layout = new FixedLayout(template, type);
        boolean dated = layout.yearAt != ABSENT && layout.monthAt != ABSENT && layout.dayAt != ABSENT;
        boolean timeIsWhole = (layout.hourAt == ABSENT) == (layout.minuteAt == ABSENT);
        boolean fits = utc == (type.kind() == Kind.TIMESTAMPTZ) && layout.fractionDigits <= type.scale();
        return dated && timeIsWhole && fits && type.kind() != Kind.TIME ? layout : null;
    }

    /** The value as its vector holds it, or {@link #DECLINED}. */
    long read(byte[] data, int start, int end) {
        if (end - start != length) {
            return DECLINED;
        }
        for (int place : markPlaces) {
            if (data[start + place] != marks[place]) {
                return DECLINED;
            }
        }
        int year = pair(data, start + yearAt) * 100 + pair(data, start + yearAt + 2);
        int month = pair(data, start + monthAt);
        int day = pair(data, start + dayAt);
        long micros = hourAt == ABSENT ? 0 : microsOfDay(data, start);
        if (!Dates.isValid(year, month, day) || micros < 0 || (wantsDays && micros != 0)) {
            return DECLINED;
        }
        long epochDay = Dates.epochDay(year, month, day);
        return wantsDays ? epochDay : epochDay * MICROS_PER_DAY + micros;
    }

    /** Negative if there is no such time. */
    private long microsOfDay(byte[] data, int start) {
        int hour = pair(data, start + hourAt);
        int minute = pair(data, start + minuteAt);
        int second = secondAt == ABSENT ? 0 : pair(data, start + secondAt);
        if (hour > 23 || minute > 59 || second > 59) {
            return -1;
        }
        long fraction = 0;
        for (int i = 0; i < fractionDigits; i++) {
            int digit = data[start + fractionAt + i];
            if (!Text.isDigit(digit)) {
                return -1;
            }
            fraction = fraction * 10 + digit - '0';
        }
        return (hour * 3600L + minute * 60L + second) * MICROS_PER_SECOND
                + fraction * DecimalVector.powerOfTen(DataType.MICROSECOND_SCALE - fractionDigits);
    }

    /** Two digits as a number, or one too large for any field. */
    private static int pair(byte[] data, int at) {
        int tens = data[at] - '0';
        int units = data[at + 1] - '0';
        return (tens | units | (9 - tens) | (9 - units)) < 0 ? 10_000 : tens * 10 + units;
    }
}

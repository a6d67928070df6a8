package io.pumphouse.api.convert;

import static io.pumphouse.api.rows.LongVector.MICROS_PER_DAY;
import static io.pumphouse.api.rows.LongVector.MICROS_PER_SECOND;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DataType.Kind;
import io.pumphouse.api.rows.DecimalVector;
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
    // A template has 8 to 32 places, so up to four windows, which may overlap, cover it.
    private final Window first;
    private final Window second;
    private final Window third;
    private final Window last;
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
        first = Window.of(template, 0);
        second = Window.of(template, Long.BYTES);
        third = Window.of(template, 2 * Long.BYTES);
        last = Window.of(template, length);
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
        if (template.length() < Long.BYTES || template.length() > 4 * Long.BYTES) {
            return null;
        }
        FixedLayout layout = new FixedLayout(template, type);
        boolean dated = layout.yearAt != ABSENT && layout.monthAt != ABSENT && layout.dayAt != ABSENT;
        boolean timeIsWhole = (layout.hourAt == ABSENT) == (layout.minuteAt == ABSENT);
        boolean fits = utc == (type.kind() == Kind.TIMESTAMPTZ) && layout.fractionDigits <= type.scale();
        return dated && timeIsWhole && fits && type.kind() != Kind.TIME ? layout : null;
    }

    /** The value as its vector holds it, or {@link #DECLINED}. */
    long read(byte[] data, int start, int end) {
        if (end - start != length || !hasShape(data, start)) {
            return DECLINED;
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

    private boolean hasShape(byte[] data, int start) {
        long strays = first.strays(data, start) | last.strays(data, start);
        if (length > 2 * Long.BYTES) {
            strays |= second.strays(data, start);
        }
        if (length > 3 * Long.BYTES) {
            strays |= third.strays(data, start);
        }
        return strays == 0;
    }

    /** Negative if there is no such time. */
    private long microsOfDay(byte[] data, int start) {
        int hour = pair(data, start + hourAt);
        int minute = pair(data, start + minuteAt);
        int seconds = secondAt == ABSENT ? 0 : pair(data, start + secondAt);
        if (hour > 23 || minute > 59 || seconds > 59) {
            return -1;
        }
        long fraction = 0;
        for (int i = 0; i < fractionDigits; i++) {
            fraction = fraction * 10 + data[start + fractionAt + i] - '0';
        }
        return (hour * 3600L + minute * 60L + seconds) * MICROS_PER_SECOND
                + fraction * DecimalVector.powerOfTen(DataType.MICROSECOND_SCALE - fractionDigits);
    }

    private static int pair(byte[] data, int at) {
        return data[at] * 10 + data[at + 1] - 11 * '0';
    }

    /** Eight places of a template: the mark or '0' of each, and how far a value's byte may differ from it. */
    private record Window(int at, long expected, long headroom) {
        static Window of(String template, int wanted) {
            int at = Math.min(wanted, template.length() - Long.BYTES);
            long expected = 0;
            long headroom = 0;
            for (int i = at + Long.BYTES - 1; i >= at; i--) {
                boolean digit = FIELDS.indexOf(template.charAt(i)) >= 0;
                expected = (expected << Byte.SIZE) | (digit ? '0' : template.charAt(i));
                headroom = (headroom << Byte.SIZE) | (Byte.MAX_VALUE - (digit ? 9 : 0));
            }
            return new Window(at, expected, headroom);
        }

        long strays(byte[] data, int start) {
            return EightBytes.tooLarge(EightBytes.at(data, start + at) ^ expected, headroom);
        }
    }
}

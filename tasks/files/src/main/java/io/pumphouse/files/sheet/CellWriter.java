package io.pumphouse.files.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.convert.Dates;
import io.pumphouse.api.convert.Spelling;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector.CellKind;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells each stored value as {@link CellKind} lays down, into the bytes of the batch being built. */
public final class CellWriter {
    /** What a value that is stored as characters stands for. */
    public enum Stored {
        NUMBER,
        TEXT,
        BOOLEAN,
        ERROR,
        ISO_DATE,
        ISO_DURATION
    }

    private static final String NO_RESULT = "#NO RESULT (a formula that was never calculated)";
    private static final long MICROS_PER_MILLI = 1_000;
    private static final long MILLIS_PER_HOUR = 3_600_000;
    private static final long MILLIS_PER_DAY = 24 * MILLIS_PER_HOUR;
    private static final long DAY_ZERO_1900 = Dates.epochDay(1899, 12, 30);
    private static final long DAY_ZERO_1904 = Dates.epochDay(1904, 1, 1);
    // Excel takes 1900 for a leap year, so the days before this one are counted from a day later.
    private static final long FALSE_LEAP_DAY = 60;
    private static final double MOST_DAYS = 1e7;
    private static final Pattern PAST_NANOS = Pattern.compile("(\\.\\d{9})\\d+");
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);

    private final CellText text;
    private final StoredNumber number;
    private final boolean from1904;
    private byte[] data = {};
    private ByteBuffer view = ByteBuffer.wrap(data);
    private int used;

    CellWriter(CellText text, boolean from1904) {
        this.text = text;
        this.number = new StoredNumber(text);
        this.from1904 = from1904;
    }

    /** Starts a new array, a little larger than the last batch needed. */
    void startBatch() {
        data = new byte[Math.min(used, Batch.TARGET_BYTES) * 9 / 8 + 1024];
        view = ByteBuffer.wrap(data);
        used = 0;
    }

    /** Writes over what was written. */
    void rewind() {
        used = 0;
    }

    byte[] data() {
        return data;
    }

    int used() {
        return used;
    }

    private void reserve(int bytes) {
        if (bytes > data.length - used) {
            data = Arrays.copyOf(data, Math.max(used + bytes, used + used / 2));
            view = ByteBuffer.wrap(data);
        }
    }

    /** Writes the value that the text spells, and returns its kind. */
    public CellKind write(Stored type, NumberStyle style) {
        return switch (type) {
            case NUMBER -> number.parse() ? writeNumber(style) : writeText(CellKind.TEXT);
            case BOOLEAN -> writeBoolean();
            case ISO_DATE -> writeIsoDate(style);
            case ISO_DURATION -> writeIsoDuration();
            case ERROR -> writeText(CellKind.ERROR);
            case TEXT -> writeText(CellKind.TEXT);
        };
    }

    public CellKind writeNumber(double value, NumberStyle style) {
        if (!Double.isFinite(value)) {
            return writeError("#NUM!");
        }
        reserve(StoredNumber.MOST_BYTES);
        CellKind kind = style == NumberStyle.PLAIN ? null : writeDays(value, style);
        if (kind != null) {
            return kind;
        }
        used = StoredNumber.write(value, data, used);
        return CellKind.NUMBER;
    }

    /** A number in the 30 bits of Excel's binary formats: an integer or the top of a double, perhaps in hundredths. */
    public CellKind writePacked(int packed, NumberStyle style) {
        double value = (packed & 2) != 0 ? packed >> 2 : Double.longBitsToDouble((long) (packed & ~3) << Integer.SIZE);
        return writeNumber((packed & 1) != 0 ? value / 100 : value, style);
    }

    public CellKind writeBoolean(boolean value) {
        return writeBytes(value ? TRUE : FALSE, CellKind.BOOLEAN);
    }

    /** An error as Excel's binary formats number it. */
    public CellKind writeError(int code) {
        return writeError(
                switch (code) {
                    case 0x00 -> "#NULL!";
                    case 0x07 -> "#DIV/0!";
                    case 0x0F -> "#VALUE!";
                    case 0x17 -> "#REF!";
                    case 0x1D -> "#NAME?";
                    case 0x24 -> "#NUM!";
                    case 0x2A -> "#N/A";
                    case 0x2B -> "#GETTING_DATA";
                    default -> "#ERROR " + code;
                });
    }

    public CellKind writeNoResult() {
        return writeError(NO_RESULT);
    }

    /** Takes a value that is spelt already. */
    void copy(ByteBuffer from, int offset, int length) {
        reserve(length);
        from.get(offset, data, used, length);
        used += length;
    }

    private CellKind writeError(String error) {
        return writeBytes(error.getBytes(UTF_8), CellKind.ERROR);
    }

    private CellKind writeBytes(byte[] bytes, CellKind kind) {
        reserve(bytes.length);
        used = view.position(used).put(bytes).position();
        return kind;
    }

    private CellKind writeText(CellKind kind) {
        reserve(text.mostBytes());
        text.writeTo(view.position(used));
        used = view.position();
        return kind;
    }

    /** Returns null if there is no such text. */
    public @Nullable CellKind writeShared(SharedStrings strings, int index) {
        if (!strings.has(index)) {
            return null;
        }
        int offset = strings.offset(index);
        int length = strings.offset(index + 1) - offset;
        reserve(length);
        strings.copy(offset, length, data, used);
        used += length;
        return CellKind.TEXT;
    }

    private CellKind writeBoolean() {
        return switch (text.length() == 0 ? ' ' : text.charAt(0)) {
            case '1', 't', 'T' -> writeBoolean(true);
            case '0', 'f', 'F' -> writeBoolean(false);
            default -> writeText(CellKind.TEXT);
        };
    }

    private CellKind writeNumber(NumberStyle style) {
        reserve(StoredNumber.MOST_BYTES);
        CellKind kind = style == NumberStyle.PLAIN ? null : writeDays(number.approximate(), style);
        if (kind != null) {
            return kind;
        }
        used = number.write(data, used);
        return CellKind.NUMBER;
    }

    private @Nullable CellKind writeDays(double days, NumberStyle style) {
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
            return writeError("#1900-02-29 (a day that only Excel has)");
        }
        return writeMoment(epochDay * MILLIS_PER_DAY + millis % MILLIS_PER_DAY);
    }

    private CellKind writeTime(long millis) {
        used = Spelling.writeTime(millis * MICROS_PER_MILLI, data, used);
        return CellKind.TEMPORAL;
    }

    private CellKind writeMoment(long epochMillis) {
        used = epochMillis % MILLIS_PER_DAY == 0
                ? Spelling.writeDate(epochMillis / MILLIS_PER_DAY, data, used)
                : Spelling.writeTimestamp(epochMillis * MICROS_PER_MILLI, data, used);
        return CellKind.TEMPORAL;
    }

    /** As text such as 36:30:00, since it is neither a time of day nor a number that its owner would know. */
    private CellKind writeDuration(long millis) {
        long hours = Math.abs(millis) / MILLIS_PER_HOUR;
        if (millis < 0) {
            data[used++] = '-';
        }
        if (hours >= 100) {
            used = Spelling.writeLong(hours / 100, data, used);
        }
        int start = used;
        writeTime(Math.abs(millis) % MILLIS_PER_HOUR);
        data[start] = (byte) ('0' + hours / 10 % 10);
        data[start + 1] = (byte) ('0' + hours % 10);
        return CellKind.TEXT;
    }

    /** Writers give more places of a second than Java parses. */
    private static String toNanos(String iso) {
        return iso.indexOf('.') < 0 ? iso : PAST_NANOS.matcher(iso).replaceFirst("$1");
    }

    /** OpenDocument keeps a time of day as the time since midnight. */
    private CellKind writeIsoDuration() {
        reserve(Spelling.MOST_BYTES);
        try {
            String iso = toNanos(text.toString().replace("P0Y0M", "P"));
            long millis = Math.round(Duration.parse(iso).dividedBy(ChronoUnit.MICROS.getDuration()) / 1e3);
            return millis >= 0 && millis < MILLIS_PER_DAY ? writeTime(millis) : writeDuration(millis);
        } catch (DateTimeParseException | ArithmeticException e) {
            return writeText(CellKind.TEXT);
        }
    }

    private CellKind writeIsoDate(NumberStyle style) {
        String iso = text.toString();
        iso = iso.endsWith("Z") ? iso.substring(0, iso.length() - 1) : iso;
        reserve(Spelling.MOST_BYTES);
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
                    : writeText(CellKind.TEXT);
        } catch (DateTimeParseException e) {
            return writeText(CellKind.TEXT);
        }
    }
}

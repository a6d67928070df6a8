package io.pumphouse.files.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.convert.Dates;
import io.pumphouse.api.convert.Spelling;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector.CellKind;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Spells each stored value as {@link CellKind} lays down, into the bytes of the batch being built. */
final class CellWriter {
    static final String NO_RESULT = "#NO RESULT (a formula that was never calculated)";

    private static final long MICROS_PER_MILLI = 1_000;
    private static final long MILLIS_PER_HOUR = 3_600_000;
    private static final long MILLIS_PER_DAY = 24 * MILLIS_PER_HOUR;
    private static final long DAY_ZERO_1900 = Dates.epochDay(1899, 12, 30);
    private static final long DAY_ZERO_1904 = Dates.epochDay(1904, 1, 1);
    // Excel takes 1900 for a leap year, so the days before this one are counted from a day later.
    private static final long FALSE_LEAP_DAY = 60;
    private static final double MOST_DAYS = 1e7;
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);

    private final CellText text;
    private final StoredNumber number;
    private final SharedStrings strings;
    private final boolean from1904;
    private byte[] data = {};
    private ByteBuffer view = ByteBuffer.wrap(data);
    private int used;

    CellWriter(CellText text, SharedStrings strings, boolean from1904) {
        this.text = text;
        this.number = new StoredNumber(text);
        this.strings = strings;
        this.from1904 = from1904;
    }

    /** Starts a new array, a little larger than the last batch needed. */
    void startBatch() {
        data = new byte[Math.min(used, Batch.TARGET_BYTES) * 9 / 8 + 1024];
        view = ByteBuffer.wrap(data);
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

    /** Writes the value that the text holds. Returns its kind, or null if it names a shared text that is not there. */
    @Nullable
    CellKind write(CellAttributes.Type type, NumberStyle style) {
        if (type == CellAttributes.Type.SHARED_TEXT) {
            return writeShared(text.wholeNumber(0));
        } else if (type == CellAttributes.Type.NUMBER) {
            return number.parse() ? writeNumber(style) : writeText(CellKind.TEXT);
        } else if (type == CellAttributes.Type.BOOLEAN) {
            return writeBoolean();
        } else if (type == CellAttributes.Type.ISO_DATE) {
            return writeIsoDate(style);
        }
        return writeText(type == CellAttributes.Type.ERROR ? CellKind.ERROR : CellKind.TEXT);
    }

    CellKind writeError(String error) {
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

    private @Nullable CellKind writeShared(int index) {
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
        return switch (text.charAt(0)) {
            case '1', 't', 'T' -> writeBytes(TRUE, CellKind.BOOLEAN);
            case '0', 'f', 'F' -> writeBytes(FALSE, CellKind.BOOLEAN);
            default -> writeText(CellKind.TEXT);
        };
    }

    private CellKind writeNumber(NumberStyle style) {
        reserve(StoredNumber.MOST_BYTES);
        double days = style == NumberStyle.PLAIN ? MOST_DAYS : number.approximate();
        if (Math.abs(days) < MOST_DAYS) {
            long millis = Math.round(days * MILLIS_PER_DAY);
            CellKind kind = style == NumberStyle.DURATION ? writeDuration(millis) : writeSerial(millis, style);
            if (kind != null) {
                return kind;
            }
        }
        used = number.write(data, used);
        return CellKind.NUMBER;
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

    private CellKind writeIsoDate(NumberStyle style) {
        String iso = text.toString();
        iso = iso.endsWith("Z") ? iso.substring(0, iso.length() - 1) : iso;
        reserve(Spelling.MOST_BYTES);
        try {
            int split = iso.indexOf('T');
            String date = split >= 0 ? iso.substring(0, split) : iso.contains(":") ? "" : iso;
            long nanos = date.equals(iso)
                    ? 0
                    : LocalTime.parse(iso.substring(split + 1)).toNanoOfDay();
            long millis = Math.round(nanos / 1e6);
            if (date.isEmpty()) {
                return writeTime(Math.min(millis, MILLIS_PER_DAY - 1));
            }
            long epochDay = LocalDate.parse(date).toEpochDay();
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

package io.pumphouse.files.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector.CellKind;
import java.nio.ByteBuffer;
import java.util.Arrays;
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
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);

    private final CellText text;
    private final StoredNumber number;
    private final DateWriter dates;
    private byte[] data = {};
    private ByteBuffer view = ByteBuffer.wrap(data);
    private int used;

    CellWriter(CellText text, boolean from1904) {
        this.text = text;
        this.number = new StoredNumber(text);
        dates = new DateWriter(this, from1904);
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

    /** Takes in what was written straight into {@link #data}. */
    void advanceTo(int end) {
        used = end;
    }

    int used() {
        return used;
    }

    void reserve(int bytes) {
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
            case ISO_DATE -> orText(dates.writeIsoDate(text.toString(), style));
            case ISO_DURATION -> orText(dates.writeIsoDuration(text.toString()));
            case ERROR -> writeText(CellKind.ERROR);
            case TEXT -> writeText(CellKind.TEXT);
        };
    }

    private CellKind orText(@Nullable CellKind written) {
        return written != null ? written : writeText(CellKind.TEXT);
    }

    public CellKind writeNumber(double value, NumberStyle style) {
        if (!Double.isFinite(value)) {
            return writeError("#NUM!");
        }
        reserve(StoredNumber.MOST_BYTES);
        CellKind kind = style == NumberStyle.PLAIN ? null : dates.writeDays(value, style);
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
        CellKind kind = style == NumberStyle.PLAIN ? null : dates.writeDays(number.approximate(), style);
        if (kind != null) {
            return kind;
        }
        used = number.write(data, used);
        return CellKind.NUMBER;
    }
}

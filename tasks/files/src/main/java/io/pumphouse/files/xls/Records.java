package io.pumphouse.files.xls;

import io.pumphouse.files.sheet.CellText;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/** A cursor over a workbook's records, as [MS-XLS] lays them out. Reading past a record's end is out of bounds. */
final class Records {
    static final int HEAD = 4;
    static final int END = 0x000A;
    static final int SHEET = 0x0085;

    private static final int CONTINUE = 0x003C;
    private static final int START = 0x0009;
    private static final int VERSION_BITS = 0x0E00;
    private static final int WIDE = 1;
    private static final int PHONETIC = 4;
    private static final int RICH = 8;

    private final ByteBuffer stream;
    private int type;
    private int start;
    private int end;
    // Texts are read in sequence, since they may run on into further records.
    private int position;

    Records(ByteBuffer stream, int offset) {
        this.stream = stream.duplicate().order(ByteOrder.LITTLE_ENDIAN);
        end = offset;
    }

    /** Moves to the next record, or returns false if no whole one follows. */
    boolean next() {
        if (end < 0 || end > stream.limit() - HEAD || stream.getChar(end + 2) > stream.limit() - HEAD - end) {
            return false;
        }
        type = stream.getChar(end);
        start = end + HEAD;
        end = start + stream.getChar(end + 2);
        position = start;
        return true;
    }

    void moveTo(int offset) {
        end = offset;
        next();
    }

    int type() {
        return type;
    }

    /** Whether it starts a workbook, sheet or chart, in any version. */
    boolean isStart() {
        return (type & ~VERSION_BITS) == START;
    }

    int offset() {
        return start - HEAD;
    }

    int end() {
        return end;
    }

    int length() {
        return end - start;
    }

    private int at(int offset, int bytes) {
        return start + Objects.checkFromIndexSize(offset, bytes, length());
    }

    int byteAt(int offset) {
        return stream.get(at(offset, 1)) & 0xFF;
    }

    int shortAt(int offset) {
        return stream.getChar(at(offset, 2));
    }

    int intAt(int offset) {
        return stream.getInt(at(offset, 4));
    }

    double doubleAt(int offset) {
        return stream.getDouble(at(offset, 8));
    }

    ByteBuffer slice(int offset, int length) {
        return stream.slice(at(offset, length), length);
    }

    void seek(int offset) {
        position = at(offset, 0);
    }

    /** Whether anything is left to read in sequence, here or in a record that continues this one. */
    boolean hasMore() {
        while (position == end && end <= stream.limit() - HEAD && stream.getChar(end) == CONTINUE) {
            if (!next()) {
                return false;
            }
        }
        return position < end;
    }

    /** The next few bytes in sequence, as a number. */
    int take(int bytes) {
        int value = 0;
        for (int index = 0; index < bytes; index++) {
            if (!hasMore()) {
                throw new IndexOutOfBoundsException();
            }
            value |= (stream.get(position++) & 0xFF) << (Byte.SIZE * index);
        }
        return value;
    }

    /** Takes a text of Excel 97 or later, less its length. Where it runs on, its width is given again. */
    void takeUnicode(int length, CellText text) {
        int flags = length > 0 || hasMore() ? take(1) : 0;
        long extra = (flags & RICH) == 0 ? 0 : 4L * take(2);
        extra += (flags & PHONETIC) == 0 ? 0 : Integer.toUnsignedLong(take(4));
        for (int index = 0; index < length; index++) {
            while (position == end) {
                flags = take(1);
            }
            text.append((char) take((flags & WIDE) == 0 ? 1 : 2));
        }
        while (extra > 0 && hasMore()) {
            int skipped = (int) Math.min(extra, end - position);
            position += skipped;
            extra -= skipped;
        }
    }

    byte[] takeBytes(int length) {
        byte[] bytes = new byte[length];
        for (int index = 0; index < length; index++) {
            bytes[index] = (byte) take(1);
        }
        return bytes;
    }
}

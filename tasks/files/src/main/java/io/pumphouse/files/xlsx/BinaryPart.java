package io.pumphouse.files.xlsx;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.files.grid.Cells;
import io.pumphouse.files.parts.PartStream;
import io.pumphouse.files.sheet.CellText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A cursor over the records of one part of an xlsb workbook, as [MS-XLSB] lays them out. */
final class BinaryPart {
    static final int END = -1;

    private static final int NULL_TEXT = -1;

    private final PartStream stream;
    private ByteBuffer buffer =
            ByteBuffer.allocate(64 * 1024).order(ByteOrder.LITTLE_ENDIAN).limit(0);
    private int filled;

    BinaryPart(PartStream stream) {
        this.stream = stream;
    }

    /** Moves to the next record and returns its type, or {@link #END}. */
    int next() {
        buffer.position(buffer.limit()).limit(filled);
        if (!has(1)) {
            return END;
        }
        int type = varying(2);
        int length = varying(4);
        if (length > Cells.MOST_ROW_BYTES || !has(length)) {
            throw stream.malformed();
        }
        buffer.limit(buffer.position() + length);
        return type;
    }

    /** The current record's content. */
    ByteBuffer content() {
        return buffer;
    }

    private int varying(int mostBytes) {
        int value = 0;
        for (int index = 0; index < mostBytes; index++) {
            if (!has(1)) {
                throw stream.malformed();
            }
            int part = buffer.get();
            value |= (part & 0x7F) << (7 * index);
            if (part >= 0) {
                break;
            }
        }
        return value;
    }

    private boolean has(int bytes) {
        if (buffer.remaining() >= bytes) {
            return true;
        }
        buffer = bytes <= buffer.capacity()
                ? buffer.compact()
                : ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN).put(buffer);
        try {
            stream.startToken();
            filled = buffer.position() + stream.readNBytes(buffer.array(), buffer.position(), buffer.remaining());
        } catch (IOException e) {
            throw stream.malformed();
        }
        buffer.position(0).limit(filled);
        return filled >= bytes;
    }

    /** Reads a text from the current record. */
    void readText(CellText text) {
        text.clear();
        int length = buffer.getInt();
        if (length < NULL_TEXT || length > buffer.remaining() / 2) {
            throw stream.malformed();
        }
        for (int index = 0; index < length; index++) {
            text.append(buffer.getChar());
        }
    }

    String readText() {
        CellText text = new CellText();
        readText(text);
        return text.toString();
    }

    PumphouseException malformed() {
        return stream.malformed();
    }

    double progress() {
        return stream.progress();
    }
}

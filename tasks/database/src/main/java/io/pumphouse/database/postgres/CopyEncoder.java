package io.pumphouse.database.postgres;

import io.pumphouse.api.rows.Vector;
import java.util.Arrays;

/** Turns rows into the data of a COPY, in a buffer that it reuses. */
abstract class CopyEncoder {
    private static final int FIRST_CAPACITY = 16 * 1024;

    byte[] buffer = new byte[FIRST_CAPACITY];
    int size;

    abstract String format();

    void writeHeader() {}

    void writeTrailer() {}

    abstract void writeRow(Vector[] vectors, int row);

    /** The buffer, with room for this many bytes from {@code at}. */
    final byte[] room(int at, int bytes) {
        if (bytes > buffer.length - at) {
            buffer = Arrays.copyOf(buffer, Math.max(Math.addExact(at, bytes), 2 * buffer.length));
        }
        return buffer;
    }

    final void append(byte[] bytes) {
        System.arraycopy(bytes, 0, room(size, bytes.length), size, bytes.length);
        size += bytes.length;
    }
}

package io.pumphouse.pump.spill;

import io.pumphouse.api.rows.Words;
import java.util.Arrays;

/**
 * Walks over records, in memory or on disk. A record is a word with two lengths, then a key, then a packed row. What
 * the cursor points at holds until it moves.
 */
public abstract class Cursor {
    static final int HEADER = Long.BYTES;

    byte[] data = {};
    int keyStart;
    int keyEnd;
    int end;

    /** Moves to the next record, which at first is the first, and says whether there is one. */
    public abstract boolean next();

    static long header(int keyLength, int rowLength) {
        return (long) rowLength << Integer.SIZE | keyLength;
    }

    static int size(long header) {
        return HEADER + (int) header + (int) (header >>> Integer.SIZE);
    }

    final void pointAt(byte[] bytes, int at) {
        long header = Words.get(bytes, at);
        data = bytes;
        keyStart = at + HEADER;
        keyEnd = keyStart + (int) header;
        end = at + size(header);
    }

    final int start() {
        return keyStart - HEADER;
    }

    public final byte[] key() {
        return Arrays.copyOfRange(data, keyStart, keyEnd);
    }

    public final int compareKey(byte[] other) {
        return Arrays.compareUnsigned(data, keyStart, keyEnd, other, 0, other.length);
    }

    public final int compareKey(Cursor other) {
        return Arrays.compareUnsigned(data, keyStart, keyEnd, other.data, other.keyStart, other.keyEnd);
    }
}

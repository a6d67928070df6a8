package io.pumphouse.files.text;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Bitmaps of the bytes in a buffer that need a closer look, made eight bytes at a time and with no branches. The
 * tokeniser then jumps from mark to mark, and only bytes outside ASCII are checked for valid UTF-8.
 */
final class ByteMarks {
    /** A buffer's length is a multiple of this. */
    static final int BLOCK = Long.SIZE;

    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7F * EACH_BYTE;
    private static final long HIGH_BITS = ~LOW_BITS;
    private static final long CARRIES_ABOVE_CR = (0x7F - '\r') * EACH_BYTE;
    // Multiplying by this gathers the high bit of each byte into the top byte.
    private static final long GATHER = 0x0002040810204081L;
    private static final long TOP_BYTE = 0xFFL << 56;

    private final long delimiters;
    private final long quotes;
    private final long escapes;
    private long[] words = {};
    private long[] structure = {};
    private long[] nonAscii = {};

    ByteMarks(Dialect dialect) {
        delimiters = (dialect.delimiter() & 0x7F) * EACH_BYTE;
        quotes = (dialect.quote() & 0x7F) * EACH_BYTE;
        escapes = (dialect.escape() & 0x7F) * EACH_BYTE;
    }

    void mark(byte[] data) {
        int blocks = data.length / BLOCK;
        if (structure.length < blocks) {
            words = new long[blocks * Long.BYTES];
            structure = new long[blocks];
            nonAscii = new long[blocks];
        }
        // One bulk copy costs less than reading each word through a view, above all before the JIT has warmed up.
        ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(words, 0, blocks * Long.BYTES);
        for (int block = 0; block < blocks; block++) {
            markBlock(block);
        }
    }

    private void markBlock(int block) {
        long structural = 0;
        long high = 0;
        for (int i = 0; i < Long.BYTES; i++) {
            long word = words[block * Long.BYTES + i];
            long low = word & LOW_BITS;
            // Each sum carries into a byte's high bit unless that byte is the one sought.
            long plain = ((low ^ delimiters) + LOW_BITS)
                    & ((low ^ quotes) + LOW_BITS)
                    & ((low ^ escapes) + LOW_BITS)
                    & (low + CARRIES_ABOVE_CR);
            structural = structural >>> Byte.SIZE | ((~(plain | word) & HIGH_BITS) * GATHER & TOP_BYTE);
            high = high >>> Byte.SIZE | ((word & HIGH_BITS) * GATHER & TOP_BYTE);
        }
        structure[block] = structural;
        nonAscii[block] = high;
    }

    /** The next delimiter, quote, escape or byte up to CR. The zero after the buffer's last byte ends every search. */
    int next(int from) {
        int block = from >>> 6;
        long bits = structure[block] & (-1L << from);
        while (bits == 0) {
            bits = structure[++block];
        }
        return block * BLOCK + Long.numberOfTrailingZeros(bits);
    }

    /** Where the first sequence that is not whole, valid UTF-8 starts, or {@code limit}. */
    int firstInvalid(byte[] data, int from, int limit) {
        int checked = from;
        for (int block = from / BLOCK; block * BLOCK < limit; block++) {
            for (long bits = nonAscii[block]; bits != 0; bits &= bits - 1) {
                int at = block * BLOCK + Long.numberOfTrailingZeros(bits);
                if (at >= checked) {
                    checked = endOfSequence(data, at);
                    if (checked < 0) {
                        return at;
                    }
                }
            }
        }
        return limit;
    }

    private static int endOfSequence(byte[] data, int at) {
        int lead = data[at] & 0xFF;
        int second = data[at + 1] & 0xFF;
        // These bounds keep out overlong forms, surrogates and what lies beyond Unicode.
        int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        if (lead < 0xC2 || lead > 0xF4 || second < least || second > most) {
            return -1;
        }
        int end = at + (lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4);
        for (int next = at + 2; next < end; next++) {
            if ((data[next] & 0xC0) != 0x80) {
                return -1;
            }
        }
        return end;
    }
}

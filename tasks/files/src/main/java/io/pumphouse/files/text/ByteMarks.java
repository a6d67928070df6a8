package io.pumphouse.files.text;

import io.pumphouse.files.grid.Cells;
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

    private final int delimiter;
    private final long delimiters;
    private final long quotes;
    private final long escapes;
    private long[] words = {};
    private long[] structure = {};
    private long[] nonAscii = {};

    ByteMarks(Dialect dialect) {
        delimiter = dialect.delimiter();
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
            structural = structural >>> 1 | (~(plain | word) & HIGH_BITS);
            high = high >>> 1 | (word & HIGH_BITS);
        }
        structure[block] = transpose(structural);
        nonAscii[block] = transpose(high);
    }

    /** Swaps bit i of byte j with bit j of byte i, which puts a block's marks in the order of its bytes. */
    private static long transpose(long bits) {
        return swap(swap(swap(bits, 0x00AA00AA00AA00AAL, 7), 0x0000CCCC0000CCCCL, 14), 0xF0F0F0F0L, 28);
    }

    private static long swap(long bits, long mask, int distance) {
        long differing = (bits ^ (bits >>> distance)) & mask;
        return bits ^ differing ^ (differing << distance);
    }

    /** Adds fields for as long as their only mark is the delimiter that ends them. Returns where the next starts. */
    int addPlainFields(byte[] data, int from, Cells cells) {
        int start = from;
        int block = from >>> 6;
        long bits = structure[block] & (-1L << from);
        do {
            for (; bits != 0; bits &= bits - 1) {
                int end = block * BLOCK + Long.numberOfTrailingZeros(bits);
                if (data[end] != delimiter) {
                    return start;
                }
                cells.addOrNull(start, end);
                start = end + 1;
            }
            bits = structure[++block];
        } while (cells.openWidth() <= DelimitedGrid.MOST_FIELDS);
        return start;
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

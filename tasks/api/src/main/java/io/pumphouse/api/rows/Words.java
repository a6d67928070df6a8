package io.pumphouse.api.rows;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Numbers in byte arrays, at any offset. */
public final class Words {
    /** How far past the bytes that it is given {@link #copy} may write. */
    public static final int OVERSHOOT = 4 * Long.BYTES;

    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    /** Eight bytes, the least significant first. */
    public static long get(byte[] data, int at) {
        return (long) LONGS.get(data, at);
    }

    public static void put(byte[] data, int at, long value) {
        LONGS.set(data, at, value);
    }

    /** Up to eight bytes that end by {@code end}, padded with zeros. The array must have eight from {@code at}. */
    public static long getUpTo(byte[] data, int at, int end) {
        int length = end - at;
        long word = get(data, at);
        return length >= Long.BYTES ? word : word & ((1L << (length * Byte.SIZE)) - 1);
    }

    /** Copies a short value as four whole words, which is quicker than choosing by its length how to copy it. */
    public static void copy(byte[] source, int from, byte[] target, int at, int length) {
        if (length > OVERSHOOT || from > source.length - OVERSHOOT) {
            System.arraycopy(source, from, target, at, length);
            return;
        }
        put(target, at, get(source, from));
        put(target, at + Long.BYTES, get(source, from + Long.BYTES));
        put(target, at + 2 * Long.BYTES, get(source, from + 2 * Long.BYTES));
        put(target, at + 3 * Long.BYTES, get(source, from + 3 * Long.BYTES));
    }

    /** Marks the first byte that is less than {@code limit}, at most 128, by its high bit. Later bytes may be marked too. */
    public static long below(long word, int limit) {
        return (word - ONES * limit) & ~word & (ONES << 7);
    }

    /** Marks, as {@link #below} does, the first byte that has this value. */
    public static long equalTo(long word, int value) {
        return below(word ^ (ONES * value), 1);
    }

    /** The bits of a word's first bytes, of which there is at least one. */
    public static long first(int bytes) {
        return -1L >>> (Byte.SIZE * Math.max(0, Long.BYTES - bytes));
    }

    /** How many bytes the value needs as an unsigned number; none for zero. */
    public static int length(long value) {
        return (Long.SIZE + 7 - Long.numberOfLeadingZeros(value)) >>> 3;
    }
}

package io.pumphouse.api.rows;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Numbers in byte arrays, at any offset. */
public final class Words {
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

    /** How many bytes the value needs as an unsigned number; none for zero. */
    public static int length(long value) {
        return (Long.SIZE + 7 - Long.numberOfLeadingZeros(value)) >>> 3;
    }
}

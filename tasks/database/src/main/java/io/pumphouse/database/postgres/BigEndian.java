package io.pumphouse.database.postgres;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Numbers in network byte order. Each {@code put} returns where its number ends. */
final class BigEndian {
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private BigEndian() {}

    static int putShort(byte[] bytes, int at, int value) {
        bytes[at] = (byte) (value >> 8);
        bytes[at + 1] = (byte) value;
        return at + Short.BYTES;
    }

    static int putInt(byte[] bytes, int at, int value) {
        INT.set(bytes, at, value);
        return at + Integer.BYTES;
    }

    static int putLong(byte[] bytes, int at, long value) {
        LONG.set(bytes, at, value);
        return at + Long.BYTES;
    }

    static int getShort(byte[] bytes, int at) {
        return (bytes[at] << 8) | (bytes[at + 1] & 0xFF);
    }

    static int getInt(byte[] bytes, int at) {
        return (int) INT.get(bytes, at);
    }

    static long getLong(byte[] bytes, int at) {
        return (long) LONG.get(bytes, at);
    }
}

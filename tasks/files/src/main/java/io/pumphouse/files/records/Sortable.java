package io.pumphouse.files.records;

/** Numbers as Borland stores them so that their bytes sort: high byte first, sign inverted, and all zeros for null. */
public final class Sortable {
    private Sortable() {}

    public static boolean isNull(byte[] bytes, int from, int length) {
        for (int at = from; at < from + length; at++) {
            if (bytes[at] != 0) {
                return false;
            }
        }
        return true;
    }

    public static long integer(byte[] bytes, int from, int length) {
        long value = (byte) (bytes[from] ^ 0x80);
        for (int at = from + 1; at < from + length; at++) {
            value = value << 8 | (bytes[at] & 0xFF);
        }
        return value;
    }

    /** A negative number has all its bits inverted. */
    public static double real(byte[] bytes, int from) {
        long bits = integer(bytes, from, Long.BYTES);
        return Double.longBitsToDouble(bits >= 0 ? bits : bits ^ Long.MAX_VALUE);
    }
}

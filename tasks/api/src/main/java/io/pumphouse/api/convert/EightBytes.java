package io.pumphouse.api.convert;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Works on eight bytes of text at once, held in a long whose lowest byte is the first. */
final class EightBytes {
    /** Text XORed with this has each digit's value in the digit's place. */
    static final long ZEROS = 0x3030_3030_3030_3030L;
    /** The headroom that {@link #tooLarge} needs to find bytes above nine. */
    static final long ABOVE_NINE = 0x7676_7676_7676_7676L;

    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private EightBytes() {}

    static long at(byte[] data, int index) {
        return (long) LONGS.get(data, index);
    }

    /** The high bit of each byte that passes 127 when its headroom is added. One such byte may flag the next too. */
    static long tooLarge(long bytes, long headroom) {
        return ((bytes + headroom) | bytes) & HIGH_BITS;
    }

    /** The number that eight digit values make, found by joining neighbours three times. */
    static long number(long digits) {
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF_00FF_00FF_00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000_FFFF_0000_FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFF_FFFFL;
    }
}

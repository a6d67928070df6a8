package io.pumphouse.api.convert;

import io.pumphouse.api.rows.Words;

/** Works on eight bytes of text at once, held in a long whose lowest byte is the first. */
final class EightBytes {
    /** Text XORed with this has each digit's value in the digit's place. */
    static final long ZEROS = 0x3030_3030_3030_3030L;
    /** The headroom that {@link #tooLarge} needs to find bytes above nine. */
    static final long ABOVE_NINE = 0x7676_7676_7676_7676L;

    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private EightBytes() {}

    static long at(byte[] data, int index) {
        return Words.get(data, index);
    }

    /** The high bit of each byte that passes 127 when its headroom is added. One such byte may flag the next too. */
    static long tooLarge(long bytes, long headroom) {
        return ((bytes + headroom) | bytes) & HIGH_BITS;
    }

    /** The eight digit values of a number below 100,000,000, found by halving its digits three times. */
    static long digits(long number) {
        long fours = number / 10_000 | (number % 10_000) << 32;
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000_007F_0000_007FL;
        long pairs = hundreds | (fours - hundreds * 100) << 16;
        long tens = ((pairs * 103) >>> 10) & 0x000F_000F_000F_000FL;
        return tens | (pairs - tens * 10) << 8;
    }

    /** The number that eight digit values make, found by joining neighbours three times. */
    static long number(long digits) {
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF_00FF_00FF_00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000_FFFF_0000_FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFF_FFFFL;
    }
}

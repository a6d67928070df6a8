package io.pumphouse.pump.keys;

import io.pumphouse.api.rows.Words;
import io.pumphouse.pump.spill.Packed;
import io.pumphouse.pump.spill.Pages;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** Numbers distinct encoded keys from 0, in the order of their coming. */
public final class KeyNumbers {
    public static final int ABSENT = -1;
    /** More than the arrays can hold is never tried, since a holder stops at {@link #isFull}. */
    private static final int MOST_KEYS = 1 << 28;

    private final Pages keys = new Pages();
    // Unknown to whoever made the file, who therefore cannot choose keys that share a slot.
    private final long seed = ThreadLocalRandom.current().nextLong();
    // Half of a hash, and then one more than a key's number; 0 where free.
    private long[] slots = new long[64];
    private long[] addresses = new long[32];
    private int size;

    /** The number of a row's key. A new key gets the next one if {@code mayAdd}, and is otherwise {@link #ABSENT}. */
    public int numberOf(Packed batch, int row, boolean mayAdd) {
        int hash = hash(batch.data(), batch.start(row), batch.end(row));
        int slot = hash & (slots.length - 1);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int number = (int) slots[slot] - 1;
            if ((int) (slots[slot] >>> Integer.SIZE) == hash && keys.hasKey(addresses[number], batch, row)) {
                return number;
            }
        }
        return mayAdd ? insert(batch, row, hash, slot) : ABSENT;
    }

    /** Adds a row's key, and says whether it is new. */
    public boolean add(Packed batch, int row) {
        int known = size;
        return numberOf(batch, row, true) == known;
    }

    private int insert(Packed batch, int row, int hash, int slot) {
        addresses[size++] = keys.add(batch, null, row);
        slots[slot] = (long) hash << Integer.SIZE | size;
        if (size == addresses.length) {
            grow();
        }
        return size - 1;
    }

    private int hash(byte[] data, int from, int to) {
        long hash = seed;
        for (int at = from; at < to; at += Long.BYTES) {
            hash = KeyValues.mix(hash, Words.getUpTo(data, at, to));
        }
        return (int) (hash >>> Integer.SIZE);
    }

    private void grow() {
        addresses = Arrays.copyOf(addresses, 2 * size);
        long[] old = slots;
        slots = new long[2 * old.length];
        for (long entry : old) {
            if (entry != 0) {
                int slot = (int) (entry >>> Integer.SIZE) & (slots.length - 1);
                while (slots[slot] != 0) {
                    slot = (slot + 1) & (slots.length - 1);
                }
                slots[slot] = entry;
            }
        }
    }

    public int size() {
        return size;
    }

    public boolean isFull() {
        return size > MOST_KEYS / 2;
    }

    public long bytes() {
        return keys.bytes() + (long) Long.BYTES * (slots.length + addresses.length);
    }
}

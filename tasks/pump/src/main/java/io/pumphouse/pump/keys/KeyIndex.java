package io.pumphouse.pump.keys;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Finds rows by their key, with open addressing and no object per row. Threads may share it once it is built.
 */
public final class KeyIndex {
    private static final int NONE = -1;
    private static final int MOST_ROWS = 1 << 28;

    private final Vector[] keys;
    // Each slot holds NONE, or the first row that has some key, with a tag from its hash in the bits left over.
    private final int[] slots;
    private final int[] nextRows;
    private final int shift;
    private final int rowMask;
    // Unknown to whoever made the file, who therefore cannot choose keys that share a slot.
    private final long seed = ThreadLocalRandom.current().nextLong();
    private final boolean nullsMatch;
    private boolean hasRepeats;

    /** Indexes the rows of these columns, which have one size. Unless {@code nullsMatch}, a key with a null finds nothing. */
    public KeyIndex(List<Vector> columns, boolean nullsMatch) {
        this.nullsMatch = nullsMatch;
        keys = columns.toArray(new Vector[0]);
        int rows = keys[0].size();
        if (rows > MOST_ROWS) {
            throw new PumphouseException(
                    ErrorCode.LIMIT_EXCEEDED, null, "more than " + MOST_ROWS + " rows would be held; read fewer");
        }
        slots = new int[Integer.highestOneBit(Math.max(1, rows)) * 4];
        shift = Long.SIZE - Integer.numberOfTrailingZeros(slots.length);
        rowMask = slots.length / 2 - 1;
        nextRows = new int[rows];
        Arrays.fill(slots, NONE);
        long[] hashes = hashes(keys);
        // Backwards, so that each chain of repeats runs in row order.
        for (int row = rows - 1; row >= 0; row--) {
            add(row, hashes[row]);
        }
    }

    private void add(int row, long hash) {
        if (nullsMatch || !hasNull(keys, row)) {
            int slot = slotOf(keys, row, hash);
            nextRows[row] = rowIn(slot);
            hasRepeats |= slots[slot] != NONE;
            slots[slot] = tag(hash) | row;
        }
    }

    private int tag(long hash) {
        return (int) (hash >>> 1) & Integer.MAX_VALUE & ~rowMask;
    }

    private int rowIn(int slot) {
        return slots[slot] == NONE ? NONE : slots[slot] & rowMask;
    }

    /** For each row of {@code columns}, which are of the index's own classes, its first match or -1. */
    public int[] firstMatches(List<Vector> columns) {
        Vector[] wanted = columns.toArray(new Vector[0]);
        long[] hashes = hashes(wanted);
        int[] matches = new int[hashes.length];
        // In separate passes, so that the rows miss the cache together and not in turn.
        for (int row = 0; row < matches.length; row++) {
            matches[row] = slots[(int) (hashes[row] >>> shift)];
        }
        for (int row = 0; row < matches.length; row++) {
            if (matches[row] != NONE) {
                matches[row] = rowIn(nextTagged((int) (hashes[row] >>> shift), hashes[row]));
            }
        }
        for (int row = 0; row < matches.length; row++) {
            if (matches[row] != NONE && !sameKey(matches[row], wanted, row)) {
                matches[row] = rowIn(slotOf(wanted, row, hashes[row]));
            }
        }
        return matches;
    }

    /** The first slot from here on that is free or has this hash's tag. */
    private int nextTagged(int from, long hash) {
        int slot = from;
        while (slots[slot] != NONE && (slots[slot] & ~rowMask) != tag(hash)) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    /** The next row with the same key as this match, or -1. */
    public int nextMatch(int match) {
        return nextRows[match];
    }

    public boolean hasRepeats() {
        return hasRepeats;
    }

    private long[] hashes(Vector[] columns) {
        long[] hashes = new long[columns[0].size()];
        Arrays.fill(hashes, seed);
        for (Vector column : columns) {
            KeyValues.mixInto(hashes, column);
        }
        return hashes;
    }

    /** The slot that holds this key, or else the free one where it belongs. */
    private int slotOf(Vector[] columns, int row, long hash) {
        int slot = nextTagged((int) (hash >>> shift), hash);
        while (slots[slot] != NONE && !sameKey(rowIn(slot), columns, row)) {
            slot = nextTagged((slot + 1) & (slots.length - 1), hash);
        }
        return slot;
    }

    private boolean sameKey(int ownRow, Vector[] columns, int row) {
        for (int i = 0; i < keys.length; i++) {
            if (!KeyValues.same(keys[i], ownRow, columns[i], row)) {
                return false;
            }
        }
        return true;
    }

    private static boolean hasNull(Vector[] columns, int row) {
        for (Vector column : columns) {
            if (column.isNull(row)) {
                return true;
            }
        }
        return false;
    }
}

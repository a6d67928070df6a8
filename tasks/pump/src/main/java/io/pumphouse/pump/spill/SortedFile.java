package io.pumphouse.pump.spill;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** Sorted records on disk, found by key through the first key of each block, which stays in memory. */
public final class SortedFile implements AutoCloseable {
    private static final int BLOCK_BYTES = 4096;

    private final SpillFile file = new SpillFile();
    private final MemoryBudget.Share share = MemoryBudget.shared().newShare();
    private final List<byte[]> firstKeys = new ArrayList<>();
    private final List<Long> starts = new ArrayList<>();

    /** Keeps the first records of each key, which all go in one block. */
    public SortedFile(Cursor sorted, long mostPerKey) {
        try {
            fill(sorted, mostPerKey);
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    private void fill(Cursor sorted, long mostPerKey) {
        long ofKey = 0;
        byte[] previous = null;
        long blockEnd = 0;
        long bytes = 0;
        while (sorted.next()) {
            if (previous == null || sorted.compareKey(previous) != 0) {
                previous = sorted.key();
                ofKey = 0;
                if (file.size() >= blockEnd) {
                    firstKeys.add(previous);
                    starts.add(file.size());
                    blockEnd = file.size() + BLOCK_BYTES;
                    bytes += previous.length + 48;
                }
            }
            if (++ofKey <= mostPerKey) {
                file.add(sorted);
            }
        }
        starts.add(file.size());
        share.hold(bytes);
    }

    /** Visits the records that have this key, in their order. */
    public void find(byte[] key, Consumer<Cursor> visitor) {
        int found = Collections.binarySearch(firstKeys, key, Arrays::compareUnsigned);
        int block = found >= 0 ? found : -found - 2;
        if (block < 0) {
            return;
        }
        Cursor records = file.cursor(starts.get(block), starts.get(block + 1));
        for (int order = -1; order <= 0 && records.next(); ) {
            order = records.compareKey(key);
            if (order == 0) {
                visitor.accept(records);
            }
        }
    }

    @Override
    public void close() {
        share.close();
        file.close();
    }
}

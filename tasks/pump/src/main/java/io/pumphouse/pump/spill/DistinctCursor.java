package io.pumphouse.pump.spill;

import org.jspecify.annotations.Nullable;

/** The first of each run of records with equal keys. */
public final class DistinctCursor extends Cursor {
    private final Cursor sorted;
    private byte @Nullable [] previous;
    private long skipped;

    public DistinctCursor(Cursor sorted) {
        this.sorted = sorted;
    }

    @Override
    public boolean next() {
        while (sorted.next()) {
            if (previous == null || sorted.compareKey(previous) != 0) {
                previous = sorted.key();
                pointAt(sorted.data, sorted.start());
                return true;
            }
            Cancellation.check();
            skipped++;
        }
        return false;
    }

    public long skipped() {
        return skipped;
    }
}

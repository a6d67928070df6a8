package io.pumphouse.api.component;

import java.util.concurrent.atomic.AtomicLong;

/** A step's counts, which others may read while it runs. */
public final class RowCounts {
    private final AtomicLong read = new AtomicLong();
    private final AtomicLong written = new AtomicLong();
    private final AtomicLong rejected = new AtomicLong();
    private final AtomicLong filtered = new AtomicLong();
    private volatile double progress = Double.NaN;

    public AtomicLong read() {
        return read;
    }

    public AtomicLong written() {
        return written;
    }

    public AtomicLong rejected() {
        return rejected;
    }

    public AtomicLong filtered() {
        return filtered;
    }

    /** The share of the input read so far, from 0 to 1, or NaN if that is unknown. */
    public double progress() {
        return progress;
    }

    public void setProgress(double share) {
        progress = share;
    }
}

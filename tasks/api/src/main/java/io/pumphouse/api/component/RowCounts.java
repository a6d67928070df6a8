package io.pumphouse.api.component;

import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** A step's counts, which others may read while it runs. */
public final class RowCounts {
    private final AtomicLong read = new AtomicLong();
    private final AtomicLong written = new AtomicLong();
    private final AtomicLong rejected = new AtomicLong();
    private final AtomicLong filtered = new AtomicLong();
    private final Map<String, AtomicLong> edges = new ConcurrentHashMap<>();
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

    /** Counts the rows that reach an input of a flow's node. Both are numbered from 0, in the package's order. */
    public AtomicLong edge(int node, int input) {
        return edges.computeIfAbsent(node + "." + input, key -> new AtomicLong());
    }

    /** The count of each {@link #edge}, under {@code NODE.INPUT}. */
    public Map<String, Long> edges() {
        Map<String, Long> counts = new TreeMap<>();
        edges.forEach((key, count) -> counts.put(key, count.get()));
        return counts;
    }

    public void clearEdges() {
        edges.clear();
    }

    /** The share of the input read so far, from 0 to 1, or NaN if that is unknown. */
    public double progress() {
        return progress;
    }

    public void setProgress(double share) {
        progress = share;
    }
}

package io.pumphouse.engine.run;

import io.pumphouse.api.component.RowCounts;

/** A step's row counts at one moment. */
public record RowTotals(long read, long written, long rejected, long filtered) {
    public static final RowTotals NONE = new RowTotals(0, 0, 0, 0);

    public static RowTotals of(RowCounts counts) {
        return new RowTotals(
                counts.read().get(),
                counts.written().get(),
                counts.rejected().get(),
                counts.filtered().get());
    }

    public RowTotals plus(RowTotals other) {
        return new RowTotals(
                read + other.read, written + other.written, rejected + other.rejected, filtered + other.filtered);
    }

    RowTotals rolledBack() {
        return new RowTotals(read, 0, rejected, filtered);
    }
}

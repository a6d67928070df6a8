package io.pumphouse.pump;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RejectedRow;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What came of one of a source's batches. It passes from thread to thread, and is counted only after it is written, so
 * rejected rows are met in the source's order whichever node rejected them.
 */
final class Parcel {
    /** Rows on their way to a destination. */
    record Consignment(Stage destination, Batch rows) {}

    final List<Consignment> consignments = new ArrayList<>(2);
    final TreeMap<Long, RejectedRow> rejectsByRow = new TreeMap<>();

    @Nullable
    Batch input;

    double progress = Double.NaN;
    long read;
    long written;
    long filtered;

    /** A row that several branches reject is one rejected row. */
    void reject(RejectedRow row) {
        long number = row.problems().get(0).location().row();
        RejectedRow earlier = rejectsByRow.putIfAbsent(number, row);
        if (earlier != null) {
            Set<RejectedRow.Problem> problems = new LinkedHashSet<>(earlier.problems());
            problems.addAll(row.problems());
            rejectsByRow.put(number, new RejectedRow(List.copyOf(problems), earlier.columns(), earlier.values()));
        }
    }
}

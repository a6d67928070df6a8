package io.pumphouse.pump;

import io.pumphouse.api.Location;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RejectedRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What came of one of a source's batches. It passes from thread to thread, and is counted only after it is written, so
 * rejected rows are met in the source's order whichever node rejected them.
 */
final class Parcel {
    /** What a source gave in one turn. {@code rows} is null at its end. */
    record Input(Branch source, @Nullable Batch rows, List<RejectedRow> unreadable, List<SideRows> side) {}

    record SideRows(String output, Batch rows) {}

    /** Rows on their way to the writing thread. */
    record Consignment(Stage.Inlet inlet, Batch rows) {}

    record Reject(Branch by, RejectedRow row) {
        Location.InData place() {
            return row.problems().get(0).location();
        }
    }

    final IdentityHashMap<AtomicLong, Long> passed = new IdentityHashMap<>(4);
    final List<Consignment> consignments = new ArrayList<>(2);

    /** Inputs on the writing thread that have had their last rows once the consignments are in. */
    final List<Stage.Inlet> ends = new ArrayList<>(0);

    final List<Reject> rejects = new ArrayList<>(0);

    @Nullable
    Input input;

    boolean endsSource;
    double progress = Double.NaN;
    long read;
    long written;
    long filtered;

    /** In row order. Where the flow {@code forks}, a row that several nodes reject is one rejected row. */
    List<RejectedRow> rejectedRows(boolean forks) {
        if (rejects.isEmpty()) {
            return List.of();
        }
        rejects.sort(Comparator.comparingLong(reject -> reject.place().row()));
        List<RejectedRow> rows = new ArrayList<>();
        Reject first = null;
        for (Reject reject : rejects) {
            if (forks && first != null && isSameRow(first, reject)) {
                rows.add(merged(rows.remove(rows.size() - 1), reject.row()));
            } else {
                first = reject;
                rows.add(reject.row());
            }
        }
        return rows;
    }

    private static boolean isSameRow(Reject one, Reject other) {
        return !one.by().equals(other.by())
                && one.place().row() == other.place().row()
                && one.place().source().equals(other.place().source())
                && Objects.equals(one.place().sheet(), other.place().sheet());
    }

    private static RejectedRow merged(RejectedRow earlier, RejectedRow later) {
        Set<RejectedRow.Problem> problems = new LinkedHashSet<>(earlier.problems());
        problems.addAll(later.problems());
        return new RejectedRow(List.copyOf(problems), earlier.columns(), earlier.values());
    }
}

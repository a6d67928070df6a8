package io.pumphouse.pump.lookup;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.pump.keys.KeyIndex;
import io.pumphouse.pump.spill.RowTable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prepared lookup rows in memory, with an index. */
final class Candidates {
    static final int NONE = -1;

    /** The match of each row, and a second one if there are several; {@code rivals} is null if no row has. */
    @SuppressWarnings("ArrayRecordComponent")
    record Found(int[] matches, int @Nullable [] rivals) {}

    /** The rows of one key by their start, and at each the latest end so far. */
    @SuppressWarnings("ArrayRecordComponent")
    private record History(int[] rows, long[] latestEnds) {}

    private final RowTable table;
    private final KeyIndex index;
    private final boolean periodsEnd;
    private final Map<Integer, History> histories = new HashMap<>();

    Candidates(Matching matching, RowTable table) {
        this.table = table;
        index = new KeyIndex(
                matching.keyOfPrepared(table.vectors()), matching.settings().nullsMatch());
        Lookup.AsOf asOf = matching.settings().asOf();
        periodsEnd = asOf != null && asOf.lookupColumns().size() > 1;
    }

    Candidates(Matching matching, List<Batch> rows) {
        this(matching, new RowTable(matching.prepared(), rows));
    }

    RowTable table() {
        return table;
    }

    Found find(List<Vector> key, @Nullable LongVector moments) {
        int[] matches = index.firstMatches(key);
        if (moments == null && !index.hasRepeats()) {
            return new Found(matches, null);
        }
        int[] rivals = new int[matches.length];
        for (int row = 0; row < matches.length; row++) {
            int first = matches[row];
            if (moments == null) {
                rivals[row] = first == NONE ? NONE : index.nextMatch(first);
                continue;
            }
            matches[row] = NONE;
            rivals[row] = NONE;
            if (first != NONE && !moments.isNull(row)) {
                findInForce(histories.computeIfAbsent(first, this::history), moments.get(row), row, matches, rivals);
            }
        }
        return new Found(matches, rivals);
    }

    /** Leaves the two earliest rows that are in force. A period with no end column lasts until a later one starts. */
    private void findInForce(History history, long moment, int row, int[] matches, int[] rivals) {
        int[] rows = history.rows();
        int latest = lastStarted(rows, moment);
        for (int i = latest; i >= 0 && history.latestEnds()[i] > moment; i--) {
            if (!periodsEnd && start(rows[i]) != start(rows[latest])) {
                return;
            }
            if (end(rows[i]) <= moment) {
                continue;
            }
            if (matches[row] == NONE || rows[i] < matches[row]) {
                rivals[row] = matches[row];
                matches[row] = rows[i];
            } else if (rivals[row] == NONE || rows[i] < rivals[row]) {
                rivals[row] = rows[i];
            }
        }
    }

    private int lastStarted(int[] rows, long moment) {
        int low = 0;
        int high = rows.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (start(rows[middle]) <= moment) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low - 1;
    }

    private History history(int first) {
        int[] rows = IntStream.iterate(first, row -> row != NONE, index::nextMatch)
                .boxed()
                .sorted(Comparator.comparingLong(this::start))
                .mapToInt(Integer::intValue)
                .toArray();
        long[] latestEnds = new long[rows.length];
        for (int i = 0; i < rows.length; i++) {
            latestEnds[i] = i == 0 ? end(rows[i]) : Math.max(latestEnds[i - 1], end(rows[i]));
        }
        return new History(rows, latestEnds);
    }

    private long start(int row) {
        return ((LongVector) table.vectors().get(table.vectors().size() - 2)).get(row);
    }

    private long end(int row) {
        return ((LongVector) table.vectors().get(table.vectors().size() - 1)).get(row);
    }
}

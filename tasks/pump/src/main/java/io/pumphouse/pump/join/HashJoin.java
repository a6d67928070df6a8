package io.pumphouse.pump.join;

import io.pumphouse.api.component.Output;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.pump.keys.KeyIndex;
import io.pumphouse.pump.spill.Cancellation;
import io.pumphouse.pump.spill.RowTable;
import java.util.Arrays;
import java.util.BitSet;

/** Joins left rows, as they come, to a right side that is in memory. */
final class HashJoin {
    private final JoinLayout layout;
    private final RowTable right;
    private final KeyIndex index;
    private final BitSet matched = new BitSet();
    private final int[] leftRows = new int[Batch.TARGET_ROWS];
    private final int[] rightRows = new int[Batch.TARGET_ROWS];
    private int pairs;

    HashJoin(JoinLayout layout, RowTable right) {
        this.layout = layout;
        this.right = right;
        index = new KeyIndex(layout.keyOf(right.vectors()), layout.settings().nullsMatch());
    }

    void probe(Batch left, Output output) {
        boolean keepsLeft = layout.settings().type().keeps(Join.LEFT);
        int[] matches = index.firstMatches(layout.keyOf(left.vectors()));
        int dropped = 0;
        for (int row = 0; row < matches.length; row++) {
            if (matches[row] < 0 && keepsLeft) {
                add(left, row, -1, output);
            } else if (matches[row] < 0) {
                dropped++;
            }
            for (int match = matches[row]; match >= 0; match = index.nextMatch(match)) {
                matched.set(match);
                add(left, row, match, output);
            }
        }
        output.filtered(dropped);
        flush(left, output);
    }

    private void add(Batch left, int leftRow, int rightRow, Output output) {
        if (pairs == leftRows.length) {
            flush(left, output);
        }
        leftRows[pairs] = leftRow;
        rightRows[pairs++] = rightRow;
    }

    private void flush(Batch left, Output output) {
        Cancellation.check();
        if (pairs > 0) {
            right.take(
                    Arrays.copyOf(rightRows, pairs),
                    (from, to, rows) ->
                            output.emit(layout.pair(left.take(Arrays.copyOfRange(leftRows, from, to)), rows)));
        }
        pairs = 0;
    }

    void finish(Output output) {
        int row = layout.settings().type().keeps(Join.RIGHT) ? matched.nextClearBit(0) : right.size();
        while (row < right.size()) {
            int count = 0;
            for (; count < rightRows.length && row < right.size(); row = matched.nextClearBit(row + 1)) {
                rightRows[count++] = row;
            }
            right.take(Arrays.copyOf(rightRows, count), (from, to, rows) -> layout.unmatched(Join.RIGHT, rows, output));
        }
    }
}

package io.pumphouse.pump.aggregate;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Output;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.pump.keys.KeyNumbers;
import io.pumphouse.pump.keys.Keys;
import io.pumphouse.pump.spill.Packed;
import io.pumphouse.pump.spill.Pages;
import io.pumphouse.pump.spill.RowCodec;
import io.pumphouse.pump.spill.RowGatherer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Groups in memory. Each keeps the key, origin and number of its first row. */
final class Groups implements AutoCloseable {
    private final GroupLayout layout;
    private final KeyNumbers numbers = new KeyNumbers();
    private final RowCodec codec;
    private final Pages firstRows = new Pages();
    private final List<Accumulator> accumulators;
    private int capacity;
    private int emitted;

    Groups(GroupLayout layout) {
        this.layout = layout;
        codec = new RowCodec(layout.key());
        accumulators = layout.newAccumulators();
    }

    /** Adds narrowed rows, and returns the group of each, which a row with a new key has only if {@code mayGrow}. */
    int[] add(Batch rows, Packed keys, boolean mayGrow) {
        int known = numbers.size();
        int[] groups = new int[rows.size()];
        for (int row = 0; row < groups.length; row++) {
            groups[row] = numbers.numberOf(keys, row, mayGrow);
        }
        if (numbers.size() > known) {
            start(rows, groups, known);
        }
        layout.feed(accumulators, rows, groups);
        return groups;
    }

    private void start(Batch rows, int[] groups, int firstNew) {
        Packed packed = codec.encode(rows.with(layout.key(), layout.keyOf(rows)));
        int next = firstNew;
        for (int row = 0; row < groups.length; row++) {
            if (groups[row] == next) {
                firstRows.add(null, packed, row);
                next++;
            }
        }
        if (next > capacity) {
            capacity = next + next / 2;
            accumulators.forEach(accumulator -> accumulator.growTo(capacity));
        }
    }

    int size() {
        return numbers.size();
    }

    boolean isFull() {
        return numbers.isFull();
    }

    long bytes() {
        long bytes = numbers.bytes() + firstRows.bytes();
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.bytes();
        }
        return bytes;
    }

    void emit(Output output) {
        accumulators.forEach(Accumulator::finish);
        new RowGatherer(codec).drain(firstRows.cursor(), keys -> emit(keys, output));
    }

    /** With no key, no rows are still one group. */
    void emitEmpty(Output output) {
        accumulators.forEach(accumulator -> accumulator.growTo(1));
        emit(Batch.numbered(layout.key(), List.of(), new Origin("no rows", null), 1, 1), output);
    }

    private void emit(Batch keys, Output output) {
        RowErrors errors = new RowErrors();
        List<Vector> results = new ArrayList<>();
        for (Accumulator accumulator : accumulators) {
            results.add(accumulator.results(emitted, keys.size(), errors));
        }
        if (!errors.isEmpty()) {
            RowErrors.RowError first = errors.list().get(0);
            String group =
                    Keys.describe(keys, IntStream.range(0, layout.key().size()).toArray(), first.row());
            throw new PumphouseException(
                    first.code(),
                    null,
                    "'" + first.column() + "' " + (group.isEmpty() ? "" : "for " + group + " ") + first.problem());
        }
        emitted += keys.size();
        output.emit(Keys.widen(keys, layout.result(), results));
    }

    @Override
    public void close() {
        accumulators.forEach(Accumulator::close);
    }
}

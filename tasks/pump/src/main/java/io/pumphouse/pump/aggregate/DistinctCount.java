package io.pumphouse.pump.aggregate;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.pump.keys.KeyEncoder;
import io.pumphouse.pump.keys.KeyNumbers;
import io.pumphouse.pump.spill.DistinctCursor;
import io.pumphouse.pump.spill.MemoryBudget;
import io.pumphouse.pump.spill.Packed;
import io.pumphouse.pump.spill.RecordSorter;
import io.pumphouse.pump.spill.RowCodec;
import io.pumphouse.pump.spill.RowGatherer;
import java.util.List;
import java.util.function.Consumer;

/** Counts different values. Once memory is full, those not yet seen are sorted on disk and counted at the end. */
final class DistinctCount implements Accumulator {
    private final Count counts = new Count();
    private final KeyEncoder encoder = KeyEncoder.plain(2);
    private final KeyNumbers seen = new KeyNumbers();
    private final MemoryBudget.Share share = MemoryBudget.shared().newShare();
    private final Schema groupOnly = Schema.of(new Column("group", DataType.LONG));
    private final RowCodec codec = new RowCodec(groupOnly);
    private final RecordSorter overflow = new RecordSorter();
    private boolean hasRoom = true;

    @Override
    public void growTo(int groups) {
        counts.growTo(groups);
    }

    @Override
    public void add(Batch rows, Vector values, int[] groups) {
        LongVector numbers = new LongVector(DataType.LONG, groups.length);
        for (int row = 0; row < groups.length; row++) {
            numbers.set(row, groups[row]);
        }
        Packed pairs = encoder.encode(List.of(numbers, values), groups.length);
        Packed packed = hasRoom ? null : codec.encode(rows.with(groupOnly, List.of(numbers)));
        for (int row = 0; row < groups.length; row++) {
            if (groups[row] == NO_GROUP) {
                continue;
            }
            if (hasRoom && seen.add(pairs, row)) {
                counts.increment(groups[row]);
            } else if (!hasRoom && seen.numberOf(pairs, row, false) == KeyNumbers.ABSENT) {
                overflow.add(pairs, packed, row);
            }
        }
        hasRoom = hasRoom && share.hold(seen.bytes()) && !seen.isFull();
        overflow.settle();
    }

    @Override
    public void finish() {
        RowGatherer gatherer = new RowGatherer(codec);
        Consumer<Batch> count = rows -> {
            for (int row = 0; row < rows.size(); row++) {
                counts.increment((int) ((LongVector) rows.vector(0)).get(row));
            }
        };
        gatherer.drain(new DistinctCursor(overflow.cursor()), count);
        close();
    }

    @Override
    public Vector results(int first, int count, RowErrors errors) {
        return counts.results(first, count, errors);
    }

    @Override
    public long bytes() {
        return counts.bytes();
    }

    @Override
    public void close() {
        share.close();
        overflow.close();
    }
}

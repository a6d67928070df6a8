package io.pumphouse.pump.join;

import io.pumphouse.api.component.Output;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.pump.keys.KeyEncoder;
import io.pumphouse.pump.keys.Keys;
import io.pumphouse.pump.keys.OrderCheck;
import io.pumphouse.pump.spill.Cancellation;
import io.pumphouse.pump.spill.Cursor;
import io.pumphouse.pump.spill.Packed;
import io.pumphouse.pump.spill.RecordLog;
import io.pumphouse.pump.spill.RecordSorter;
import io.pumphouse.pump.spill.RecordStore;
import io.pumphouse.pump.spill.RowCodec;
import io.pumphouse.pump.spill.RowGatherer;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins two sides in the order of their key. Neither side, nor the rows of any one key, need fit in memory. */
final class MergeJoin implements AutoCloseable {
    private record Side(RowCodec codec, RowGatherer gatherer, RecordStore store, OrderCheck order) {}

    private final JoinLayout layout;
    private final KeyEncoder encoder;
    private final Side left;
    private final Side right;
    private final RecordLog sameKey = new RecordLog();

    MergeJoin(JoinLayout layout) {
        this.layout = layout;
        encoder = KeyEncoder.plain(layout.settings().match().size());
        left = side(Join.LEFT);
        right = side(Join.RIGHT);
    }

    private Side side(int side) {
        RowCodec codec = new RowCodec(layout.prepared(side));
        return new Side(
                codec,
                new RowGatherer(codec),
                layout.settings().sorted() ? new RecordLog() : new RecordSorter(),
                new OrderCheck(layout.keyColumns(side), "remove 'sorted', or put a 'sort' before the join"));
    }

    void add(int side, Batch prepared, Output output) {
        Side own = side == Join.LEFT ? left : right;
        Batch rows = layout.settings().nullsMatch() ? prepared : withoutNullKeys(side, prepared, output);
        Packed keys = encoder.encode(layout.keyOf(rows.vectors()), rows.size());
        if (layout.settings().sorted()) {
            own.order().check(rows, keys);
        }
        own.store().addAll(keys, own.codec().encode(rows));
    }

    /** They match nothing, so it does not matter at which end their source sorted them. */
    private Batch withoutNullKeys(int side, Batch rows, Output output) {
        List<Vector> key = layout.keyOf(rows.vectors());
        IntPredicate hasNull = row -> Keys.hasNull(key, row);
        int[] nulls = IntStream.range(0, rows.size()).filter(hasNull).toArray();
        if (nulls.length == 0) {
            return rows;
        }
        layout.unmatched(side, rows.take(nulls), output);
        return rows.take(
                IntStream.range(0, rows.size()).filter(hasNull.negate()).toArray());
    }

    void finish(Output output) {
        Cursor lefts = left.store().cursor();
        Cursor rights = right.store().cursor();
        boolean moreLeft = lefts.next();
        boolean moreRight = rights.next();
        while (moreLeft || moreRight) {
            Cancellation.check();
            int order = !moreLeft ? 1 : !moreRight ? -1 : lefts.compareKey(rights);
            if (order < 0) {
                addLeftAlone(lefts, output);
                moreLeft = lefts.next();
            } else if (order > 0) {
                addRightAlone(rights, output);
                moreRight = rights.next();
            } else {
                byte[] key = rights.key();
                for (; moreRight && rights.compareKey(key) == 0; moreRight = rights.next()) {
                    sameKey.add(rights);
                }
                for (; moreLeft && lefts.compareKey(key) == 0; moreLeft = lefts.next()) {
                    for (Cursor matches = sameKey.cursor(); matches.next(); ) {
                        addPair(lefts, matches, output);
                    }
                }
                sameKey.close();
            }
        }
        flush(output);
    }

    private void addLeftAlone(Cursor row, Output output) {
        if (layout.settings().type().keeps(Join.LEFT)) {
            addPair(row, null, output);
        } else {
            output.filtered(1);
        }
    }

    /** Such rows have the right side's origin, and so batches of their own. */
    private void addRightAlone(Cursor row, Output output) {
        if (layout.settings().type().keeps(Join.RIGHT)) {
            if (left.gatherer().size() > 0 || !right.gatherer().hasRoomFor(row)) {
                flush(output);
            }
            right.gatherer().append(row);
        }
    }

    private void addPair(Cursor leftRow, @Nullable Cursor rightRow, Output output) {
        if (left.gatherer().size() != right.gatherer().size()
                || !left.gatherer().hasRoomFor(leftRow)
                || !right.gatherer().hasRoomFor(rightRow)) {
            flush(output);
        }
        left.gatherer().append(leftRow);
        right.gatherer().append(rightRow);
    }

    private void flush(Output output) {
        if (left.gatherer().size() > 0) {
            output.emit(layout.pair(left.gatherer().take(), right.gatherer().take()));
        } else {
            right.gatherer().flush(rows -> layout.unmatched(Join.RIGHT, rows, output));
        }
    }

    @Override
    public void close() {
        left.store().close();
        right.store().close();
        sameKey.close();
    }
}

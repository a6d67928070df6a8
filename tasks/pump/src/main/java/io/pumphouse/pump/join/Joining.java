package io.pumphouse.pump.join;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.component.Junction;
import io.pumphouse.api.component.Output;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.pump.spill.HeldBatches;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a join. It holds the right side, and streams the left past its index. If the right side outgrows memory
 * it sorts both and merges them, as it does from the start with inputs that are already in order.
 */
final class Joining implements Junction.Operator {
    private final JoinLayout layout;
    private final List<HeldBatches> held;
    private final boolean[] finished = new boolean[2];
    private @Nullable HashJoin hash;
    private @Nullable MergeJoin merge;

    Joining(JoinLayout layout) {
        this.layout = layout;
        held = List.of(new HeldBatches(layout.prepared(Join.LEFT)), new HeldBatches(layout.prepared(Join.RIGHT)));
        merge = layout.settings().sorted() ? new MergeJoin(layout) : null;
    }

    @Override
    public Schema schema() {
        return layout.result();
    }

    @Override
    public void accept(int input, Batch batch, Output output) {
        Batch rows = layout.prepare(input, batch, output);
        if (merge != null) {
            merge.add(input, rows, output);
        } else if (hash != null) {
            hash.probe(rows, output);
        } else {
            held.get(input).add(rows);
            if (!held.get(Join.RIGHT).isInMemory()) {
                MergeJoin onDisk = new MergeJoin(layout);
                merge = onDisk;
                held.get(Join.RIGHT).drain(early -> onDisk.add(Join.RIGHT, early, output));
                held.get(Join.LEFT).drain(early -> onDisk.add(Join.LEFT, early, output));
            }
        }
    }

    @Override
    public void finish(int input, Output output) {
        finished[input] = true;
        if (input == Join.RIGHT && merge == null) {
            HashJoin indexed =
                    new HashJoin(layout, held.get(Join.RIGHT).toTable(layout.prepared(Join.RIGHT), rows -> rows));
            hash = indexed;
            held.get(Join.LEFT).drain(early -> indexed.probe(early, output));
        }
        if (finished[Join.LEFT] && finished[Join.RIGHT]) {
            if (merge != null) {
                merge.finish(output);
            } else {
                requireNonNull(hash).finish(output);
            }
            close();
        }
    }

    @Override
    public void close() {
        hash = null;
        held.forEach(HeldBatches::close);
        if (merge != null) {
            merge.close();
        }
    }
}

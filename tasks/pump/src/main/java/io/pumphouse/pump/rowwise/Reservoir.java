package io.pumphouse.pump.rowwise;

import io.pumphouse.api.component.Output;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Picks a fixed number of rows: each draws a lot, and the lowest lots win. It holds up to twice that number. */
final class Reservoir implements Transform.Operator {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Candidates(Batch rows, long[] lots) {}

    private final Schema schema;
    private final int wanted;
    private final SplittableRandom random;
    private List<Candidates> candidates = new ArrayList<>();
    private int held;
    private long highestWinning = Long.MAX_VALUE;

    Reservoir(Schema schema, int wanted, SplittableRandom random) {
        this.schema = schema;
        this.wanted = wanted;
        this.random = random;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public void accept(Batch batch, Output output) {
        // The generator repeats no number, so there are no ties.
        hold(new Candidates(batch, random.longs(batch.size()).toArray()), output);
        if (held > 2 * wanted) {
            dropLosers(output);
        }
    }

    private void hold(Candidates next, Output output) {
        long[] lots = next.lots();
        Batch rows = Sample.keep(next.rows(), row -> mayWin(lots[row]), output);
        if (rows.size() == 0) {
            output.emit(rows);
            return;
        }
        // Copied, or a single row would keep its whole batch's text in memory.
        List<Vector> copies = rows.vectors().stream()
                .map(vector -> Vector.concat(vector.type(), List.of(vector)))
                .toList();
        candidates.add(new Candidates(
                rows.with(schema, copies),
                Arrays.stream(lots).filter(this::mayWin).toArray()));
        held += rows.size();
    }

    private boolean mayWin(long lot) {
        return wanted > 0 && lot <= highestWinning;
    }

    private void dropLosers(Output output) {
        List<Candidates> all = candidates;
        highestWinning = all.stream()
                .flatMapToLong(some -> Arrays.stream(some.lots()))
                .sorted()
                .toArray()[wanted - 1];
        candidates = new ArrayList<>();
        held = 0;
        all.forEach(some -> hold(some, output));
    }

    @Override
    public void finish(Output output) {
        if (held > wanted) {
            dropLosers(output);
        }
        candidates.forEach(some -> output.emit(some.rows()));
    }
}

package io.pumphouse.pump.lookup;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.pump.keys.KeyEncoder;
import io.pumphouse.pump.keys.KeyNumbers;
import io.pumphouse.pump.spill.HeldBatches;
import io.pumphouse.pump.spill.Packed;
import io.pumphouse.pump.spill.RecordSorter;
import io.pumphouse.pump.spill.RowCodec;
import io.pumphouse.pump.spill.RowGatherer;
import io.pumphouse.pump.spill.SortedFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A lookup that outgrew memory, on disk in the order of its key. Each batch fetches the rows of its own keys. */
final class SpilledRows implements LookupRows {
    private final Matching matching;
    private final KeyEncoder encoder;
    private final RowGatherer gatherer;
    private final SortedFile file;

    SpilledRows(Matching matching, HeldBatches loaded) {
        this.matching = matching;
        encoder = KeyEncoder.plain(matching.keys().size());
        RowCodec codec = new RowCodec(matching.prepared());
        gatherer = new RowGatherer(codec);
        try (RecordSorter sorter = new RecordSorter()) {
            loaded.drain(batch -> {
                Batch rows = matching.prepare(batch);
                sorter.addAll(encoder.encode(matching.keyOfPrepared(rows.vectors()), rows.size()), codec.encode(rows));
            });
            // A second match is enough to show that there are several.
            file = new SortedFile(sorter.cursor(), matching.periods() == null ? 2 : Long.MAX_VALUE);
        }
    }

    @Override
    public Candidates candidatesFor(List<Vector> key, int rows) {
        Packed keys = encoder.encode(key, rows);
        KeyNumbers seen = new KeyNumbers();
        List<Batch> found = new ArrayList<>();
        Consumer<Batch> keep = found::add;
        for (int row = 0; row < rows; row++) {
            if (seen.add(keys, row)) {
                file.find(keys.copy(row), record -> gatherer.add(record, keep));
            }
        }
        gatherer.flush(keep);
        return new Candidates(matching, found);
    }

    @Override
    public void close() {
        file.close();
    }
}

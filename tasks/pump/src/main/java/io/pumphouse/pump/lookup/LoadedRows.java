package io.pumphouse.pump.lookup;

import io.pumphouse.api.rows.Vector;
import io.pumphouse.pump.spill.HeldBatches;
import java.util.List;

/** A whole lookup in memory. */
final class LoadedRows implements LookupRows {
    private final HeldBatches loaded;
    private final Candidates all;

    LoadedRows(Matching matching, HeldBatches loaded) {
        this.loaded = loaded;
        all = new Candidates(matching, loaded.toTable(matching.prepared(), matching::prepare));
    }

    @Override
    public Candidates candidatesFor(List<Vector> key, int rows) {
        return all;
    }

    @Override
    public void close() {
        loaded.close();
    }
}

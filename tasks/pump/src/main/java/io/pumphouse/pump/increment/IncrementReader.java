package io.pumphouse.pump.increment;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes on the rows that are new, and tells where they ended once the last has been read. */
final class IncrementReader implements RowReader {
    /** Hears of the watermark's next place, unless it stays as it was. */
    interface Ending {
        void reached(long highest, Edge edge);
    }

    private final RowReader source;
    private final Scale scale;
    private final int column;
    private final int[] key;
    private final long overlap;
    private final long watermark;
    private final long lowest;
    private final Edge edge;
    private final Ending ending;
    private long highest;
    private boolean moved;

    IncrementReader(RowReader source, Incremental settings, Scale scale, long watermark, Edge edge, Ending ending) {
        this.source = source;
        this.scale = scale;
        this.column = source.schema().indexOf(settings.column());
        this.key = settings.key().stream().mapToInt(source.schema()::indexOf).toArray();
        this.overlap = scale.overlap(settings.overlap());
        this.watermark = watermark;
        this.highest = watermark;
        this.lowest = edge.floor();
        this.edge = edge;
        this.ending = ending;
    }

    @Override
    public Schema schema() {
        return source.schema();
    }

    @Override
    public @Nullable Batch next(Consumer<RejectedRow> rejects) {
        Batch batch = source.next(rejects);
        if (batch == null) {
            if (moved) {
                moved = false;
                ending.reached(highest, edge);
            }
            return null;
        }
        LongVector places = scale.places(batch, column);
        for (int row = 0; row < batch.size(); row++) {
            highest = Math.max(highest, places.get(row));
        }
        if (highest > watermark) {
            moved = true;
            edge.raiseFloor(highest - overlap);
        }
        int[] fresh = new int[batch.size()];
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            if (isNew(batch, row, places.get(row))) {
                fresh[count++] = row;
            }
        }
        return count == batch.size() ? batch : batch.take(Arrays.copyOf(fresh, count));
    }

    private boolean isNew(Batch batch, int row, long place) {
        if (place < lowest || key.length == 0 || (place > watermark && place < edge.floor())) {
            return place >= lowest;
        }
        long hash = Edge.hash(batch, key, row);
        if (place <= watermark && edge.meet(place, hash)) {
            return false;
        }
        edge.add(place, hash);
        moved = true;
        return true;
    }

    @Override
    public void fetchSize(int rows) {
        source.fetchSize(rows);
    }

    @Override
    public void close() {
        source.close();
    }
}

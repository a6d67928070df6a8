package io.pumphouse.database.load;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.database.Dialect;
import io.pumphouse.database.StoredTable;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** A load that fails at the first refused row. It needs no savepoint and holds no rows, only where they came from. */
final class StraightLoad extends Load {
    private static final int USUAL_BATCH_SIZE = 1 << 19;

    private final RowPlaces places = new RowPlaces();
    private final int batchSize;
    private int unanswered;

    StraightLoad(TableWriter writer, StoredTable table, Dialect dialect, int batchSize) {
        super(writer, table, dialect);
        this.batchSize = batchSize > 0 ? batchSize : USUAL_BATCH_SIZE;
    }

    @Override
    public void write(Batch batch) throws SQLException {
        RowErrors errors = new RowErrors();
        writer.screen(batch, errors);
        failAtFirst(batch, errors);
        for (int from = 0; from < batch.size(); ) {
            if (places.count() == 0) {
                startClock();
            }
            int to = from + Math.min(batch.size() - from, batchSize - places.count());
            Batch part = HeldBatches.slice(batch, from, to);
            places.add(part);
            try {
                writer.write(part);
            } catch (Refusal refusal) {
                throw failure(places.of(refusal), refusal.reason());
            }
            if (places.count() == batchSize || isOverdue()) {
                flush();
            }
            from = to;
        }
        unanswered++;
    }

    @Override
    public void flush() throws SQLException {
        if (places.count() == 0) {
            return;
        }
        try {
            List<Refusal> leftOut = writer.flush();
            if (!leftOut.isEmpty()) {
                throw Collections.min(leftOut, Comparator.comparingInt(Refusal::row));
            }
        } catch (Refusal refusal) {
            throw failure(places.of(refusal), refusal.reason());
        }
        places.clear();
    }

    /** A row that has been sent counts as written, since its refusal would undo all the others. */
    @Override
    public List<RowErrors> answers() {
        List<RowErrors> answers = Collections.nCopies(unanswered, new RowErrors());
        unanswered = 0;
        return answers;
    }
}

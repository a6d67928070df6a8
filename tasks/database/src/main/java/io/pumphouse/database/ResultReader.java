package io.pumphouse.database;

import io.pumphouse.api.Location;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import java.sql.SQLException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A result as a stream of batches. */
final class ResultReader implements RowReader {
    private final Pool pool;
    private final Rows rows;
    private final Location where;
    private final @Nullable Lease owned;
    private long rowsRead;
    private boolean ended;

    /** @param owned given back with the rows as soon as they end; null if the caller closes both */
    ResultReader(Pool pool, Rows rows, Location where, @Nullable Lease owned) {
        this.pool = pool;
        this.rows = rows;
        this.where = where;
        this.owned = owned;
    }

    long rowsRead() {
        return rowsRead;
    }

    @Override
    public Schema schema() {
        return rows.schema();
    }

    @Override
    public @Nullable Batch next(Consumer<RejectedRow> rejects) {
        try {
            Batch batch = ended ? null : rows.next();
            if (batch == null) {
                close();
            } else {
                rowsRead += batch.size();
            }
            return batch;
        } catch (SQLException e) {
            throw pool.failure(e, where);
        }
    }

    @Override
    public void fetchSize(int count) {
        rows.fetchSize(count);
    }

    @Override
    public void close() {
        if (!ended && owned != null) {
            try {
                rows.close();
            } catch (SQLException e) {
                owned.discard();
            } finally {
                owned.close();
            }
        }
        ended = true;
    }
}

package io.pumphouse.database;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A whole result in memory, for a connection that must be free to write while the rows are used. */
final class HeldRows implements RowReader {
    private static final long MOST_VALUES = 20_000_000;

    private final Deque<Batch> batches = new ArrayDeque<>();
    private final Schema schema;

    HeldRows(RowReader source, Location where) {
        long values = 0;
        for (Batch batch = source.next(row -> {}); batch != null; batch = source.next(row -> {})) {
            values += (long) batch.size() * source.schema().size();
            if (values > MOST_VALUES) {
                throw new PumphouseException(
                        ErrorCode.LIMIT_EXCEEDED,
                        where,
                        "a read that follows a write in one transaction holds at most 20,000,000 values; read first, or move the rows with 'insert ... select' in a 'sql' step");
            }
            batches.add(batch);
        }
        schema = source.schema();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public @Nullable Batch next(Consumer<RejectedRow> rejects) {
        return batches.poll();
    }

    @Override
    public void close() {
        batches.clear();
    }
}

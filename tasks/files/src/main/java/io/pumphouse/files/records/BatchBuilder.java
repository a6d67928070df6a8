package io.pumphouse.files.records;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DataType.Kind;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers rows into batches of a bounded size. */
public final class BatchBuilder {
    private static final int MOST_CELLS = 64 * 1024;
    private static final int MOST_BYTES = 4 * Batch.TARGET_BYTES;

    private final Schema schema;
    private final Origin origin;
    private final int capacity;
    private final CellVector.@Nullable Source[] sources;
    private final Vector[] vectors;
    private LongVector numbers = new LongVector(DataType.LONG, 0);
    private int size;
    private long bytes;

    /** {@code reread} opens the same rows again. */
    public BatchBuilder(Schema schema, Origin origin, Supplier<RowReader> reread) {
        this.schema = schema;
        this.origin = origin;
        capacity = Math.max(1, Math.min(Batch.TARGET_ROWS, MOST_CELLS / Math.max(1, schema.size())));
        vectors = new Vector[schema.size()];
        sources = new CellVector.Source[schema.size()];
        Arrays.setAll(sources, i -> new CellVector.Source(reread, i));
        start();
    }

    private void start() {
        for (int i = 0; i < vectors.length; i++) {
            DataType type = schema.column(i).type();
            vectors[i] =
                    type.kind() == Kind.CELL ? new CellVector(capacity, sources[i]) : Vector.allocate(type, capacity);
        }
        numbers = new LongVector(DataType.LONG, capacity);
        size = 0;
        bytes = 0;
    }

    public Schema schema() {
        return schema;
    }

    public Vector vector(int column) {
        return vectors[column];
    }

    /** The row that is being filled, which is also how many are done. */
    public int row() {
        return size;
    }

    public void endRow(long number) {
        for (Vector vector : vectors) {
            bytes += vector instanceof BytesVector text ? text.length(size) : 0;
        }
        numbers.set(size++, number);
    }

    public boolean isFull() {
        return size == capacity || bytes >= MOST_BYTES;
    }

    /** The rows since the last call. */
    public Batch take() {
        numbers.shrink(size);
        for (Vector vector : vectors) {
            vector.shrink(size);
        }
        Batch batch = new Batch(schema, Arrays.asList(vectors), origin, numbers);
        start();
        return batch;
    }
}

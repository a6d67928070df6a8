package io.pumphouse.api.rows;

import io.pumphouse.api.Location;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some rows, held column by column, that remember where they came from. Immutable. */
public final class Batch {
    /** How many rows a reader aims for: enough to spread the cost of each call, few enough to stay in cache. */
    public static final int TARGET_ROWS = 2048;
    /** A reader ends a batch early once it holds about this much, so that wide rows need no more memory. */
    public static final int TARGET_BYTES = 256 * 1024;

    private final Schema schema;
    private final List<Vector> vectors;
    private final Origin origin;
    private final LongVector rowNumbers;

    /** {@code rowNumbers} holds each row's number in its origin, and sets the batch's size. */
    public Batch(Schema schema, List<? extends Vector> vectors, Origin origin, LongVector rowNumbers) {
        this.schema = schema;
        this.vectors = List.copyOf(vectors);
        this.origin = origin;
        this.rowNumbers = rowNumbers;
        if (vectors.size() != schema.size()) {
            throw new IllegalArgumentException(vectors.size() + " vectors for the columns " + schema);
        }
        for (Vector vector : vectors) {
            if (vector.size() != size()) {
                throw new IllegalArgumentException("a vector of " + vector.size() + " rows in a batch of " + size());
            }
        }
    }

    /** A batch whose rows are numbered one after another from {@code firstRow}. */
    public static Batch numbered(
            Schema schema, List<? extends Vector> vectors, Origin origin, long firstRow, int size) {
        LongVector rowNumbers = new LongVector(DataType.LONG, size);
        for (int row = 0; row < size; row++) {
            rowNumbers.set(row, firstRow + row);
        }
        return new Batch(schema, vectors, origin, rowNumbers);
    }

    public Schema schema() {
        return schema;
    }

    public int size() {
        return rowNumbers.size();
    }

    public List<Vector> vectors() {
        return vectors;
    }

    public Vector vector(int column) {
        return vectors.get(column);
    }

    public Origin origin() {
        return origin;
    }

    public LongVector rowNumbers() {
        return rowNumbers;
    }

    public long rowNumber(int row) {
        return rowNumbers.get(row);
    }

    public Location.InData locate(int row, @Nullable String column) {
        return origin.at(rowNumber(row), column);
    }

    /** The same rows with other columns. */
    public Batch with(Schema newSchema, List<? extends Vector> newVectors) {
        return new Batch(newSchema, newVectors, origin, rowNumbers);
    }

    /** The given rows in the given order. */
    public Batch take(int[] rows) {
        List<Vector> taken = new ArrayList<>(vectors.size());
        for (Vector vector : vectors) {
            taken.add(vector.take(rows));
        }
        return new Batch(schema, taken, origin, (LongVector) rowNumbers.take(rows));
    }

    /** One row in the standard spelling, for people to read. */
    public List<@Nullable String> texts(int row) {
        List<@Nullable String> texts = new ArrayList<>(vectors.size());
        for (Vector vector : vectors) {
            texts.add(vector.text(row));
        }
        return texts;
    }
}

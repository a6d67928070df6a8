package io.pumphouse.api.rows;

import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column for a batch of rows.
 *
 * <p>Its maker sets each row once, to a value or to null. After it is put in a batch nobody changes it, so threads
 * and branches share it freely.
 */
public abstract sealed class Vector permits LongVector, DoubleVector, DecimalVector, BytesVector {
    private final DataType type;
    private final boolean[] nulls;
    private int size;

    Vector(DataType type, int size) {
        this.type = type;
        this.nulls = new boolean[size];
        this.size = size;
    }

    public static Vector allocate(DataType type, int size) {
        return switch (type.kind()) {
            case BOOLEAN, INT, LONG, DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> new LongVector(type, size);
            case DOUBLE -> new DoubleVector(size);
            case DECIMAL -> new DecimalVector(type, size);
            case STRING, UUID, BINARY -> new BytesVector(type, size);
            case CELL -> new CellVector(size, null);
        };
    }

    /** A vector of boxed values; {@link Value} lists their classes. */
    public static Vector of(DataType type, List<? extends @Nullable Object> values) {
        Vector vector = allocate(type, values.size());
        for (int row = 0; row < values.size(); row++) {
            vector.setBoxed(row, values.get(row));
        }
        return vector;
    }

    /** A copy of the parts, which all have this type, end to end. */
    public static Vector concat(DataType type, List<Vector> parts) {
        int size = parts.stream().mapToInt(Vector::size).sum();
        Vector whole = parts.isEmpty() ? allocate(type, 0) : parts.get(0).blank(size);
        int next = 0;
        for (Vector part : parts) {
            for (int row = 0; row < part.size; row++) {
                whole.copy(next++, part, row);
            }
        }
        return whole;
    }

    public final DataType type() {
        return type;
    }

    public final int size() {
        return size;
    }

    /** Drops the rows from {@code newSize} on: for a reader that filled fewer than it made room for. */
    public final void shrink(int newSize) {
        size = Objects.checkIndex(newSize, size + 1);
    }

    public final boolean isNull(int row) {
        return nulls[row];
    }

    public final void setNull(int row) {
        nulls[row] = true;
    }

    /** Copies one value from a vector of the same class. */
    public final void copy(int row, Vector from, int fromRow) {
        if (from.isNull(fromRow)) {
            setNull(row);
        } else {
            copyValue(row, from, fromRow);
        }
    }

    /** The given rows in the given order, with null where a row is negative. Text is shared, not copied. */
    public final Vector take(int[] rows) {
        Vector taken = takeValues(rows);
        for (int i = 0; i < rows.length; i++) {
            taken.nulls[i] = rows[i] < 0 || nulls[rows[i]];
        }
        return taken;
    }

    /** Makes an object, so keep it off the path that every row takes. */
    public final @Nullable Object boxed(int row) {
        return isNull(row) ? null : box(row);
    }

    public final void setBoxed(int row, @Nullable Object value) {
        if (value == null) {
            setNull(row);
        } else {
            unbox(row, value);
        }
    }

    public final Value value(int row) {
        return new Value(type, boxed(row));
    }

    /** The value as {@link Value#text} spells it. */
    public final @Nullable String text(int row) {
        return value(row).text();
    }

    Vector blank(int rows) {
        return allocate(type, rows);
    }

    abstract Vector takeValues(int[] rows);

    abstract void copyValue(int row, Vector from, int fromRow);

    abstract Object box(int row);

    abstract void unbox(int row, Object value);
}

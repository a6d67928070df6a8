package io.pumphouse.api.rows;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A file's column before anything has asked a type of it. Each cell is text, with a note of what the file said it was.
 * An empty cell is null.
 */
public final class CellVector extends BytesVector {
    /** Every kind but {@code TEXT} has one fixed spelling, to which a column's format and locale do not apply. */
    public enum CellKind {
        /** Whatever a person or program typed. */
        TEXT,
        /** A plain decimal with no exponent, grouping or trailing zeros: {@code -1204.5}. */
        NUMBER,
        /** {@code true} or {@code false}. */
        BOOLEAN,
        /** {@code 2024-01-31}, {@code 2024-01-31T09:30:00} or {@code 09:30:00}, with a fraction if there is one. */
        TEMPORAL,
        /** A spreadsheet's error, such as {@code #N/A}. */
        ERROR
    }

    /**
     * Where the cells came from, for questions that only the whole column can answer.
     *
     * @param reread opens the same rows again from their start; the columns of one file share one instance
     * @param index this column's position in those rows
     */
    public record Source(Supplier<RowReader> reread, int index) {}

    private static final CellKind[] KINDS = CellKind.values();

    private final @Nullable Source source;
    // Empty while every cell is text.
    private byte[] kinds = {};

    public CellVector(int size, @Nullable Source source) {
        super(DataType.CELL, size);
        this.source = source;
    }

    public CellVector(int size, @Nullable Source source, byte[] shared) {
        super(DataType.CELL, size, shared);
        this.source = source;
    }

    public @Nullable Source source() {
        return source;
    }

    /** The same cells, as coming from elsewhere. */
    public CellVector withSource(Source other) {
        CellVector moved = new CellVector(size(), other, data());
        moved.kinds = kinds;
        for (int row = 0; row < size(); row++) {
            if (isNull(row)) {
                moved.setNull(row);
            } else {
                moved.setSpan(row, start(row), end(row));
            }
        }
        return moved;
    }

    public boolean isAllText() {
        return kinds.length == 0;
    }

    public CellKind kind(int row) {
        return isAllText() ? CellKind.TEXT : KINDS[kinds[row]];
    }

    @SuppressWarnings("EnumOrdinal")
    public void setKind(int row, CellKind kind) {
        if (isAllText()) {
            if (kind == CellKind.TEXT) {
                return;
            }
            kinds = new byte[size()];
        }
        kinds[row] = (byte) kind.ordinal();
    }

    @Override
    Vector blank(int rows) {
        return new CellVector(rows, source);
    }

    @Override
    BytesVector view(int rows) {
        return new CellVector(rows, source, data());
    }

    @Override
    BytesVector takeValues(int[] rows) {
        CellVector taken = (CellVector) super.takeValues(rows);
        for (int i = 0; i < rows.length && !isAllText(); i++) {
            if (rows[i] >= 0) {
                taken.setKind(i, kind(rows[i]));
            }
        }
        return taken;
    }

    @Override
    void copyValue(int row, Vector from, int fromRow) {
        super.copyValue(row, from, fromRow);
        setKind(row, ((CellVector) from).kind(fromRow));
    }
}

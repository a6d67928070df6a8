package io.pumphouse.files.sheet;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.files.grid.Cells;
import io.pumphouse.files.grid.Grid;
import io.pumphouse.files.grid.Range;
import java.nio.BufferUnderflowException;
import org.jspecify.annotations.Nullable;

/** Streams the cells of one sheet. A format says how to read a row; the spelling and the limits are here. */
public abstract class SheetGrid implements Grid {
    public static final int MOST_COLUMNS = 16_384;

    protected final CellText text = new CellText();
    protected final CellWriter writer;
    /** The number of the row being read, from 1. */
    protected long row;

    private final LocalFile file;
    private final Origin origin;
    private boolean hasMore = true;
    private int rowStart;
    private int cellStart;

    protected SheetGrid(LocalFile file, @Nullable String sheet, boolean countsFrom1904) {
        this.file = file;
        origin = new Origin(file.name(), sheet);
        writer = new CellWriter(text, countsFrom1904);
    }

    /** Sets {@link #row}, and gives each value to {@link #writer} and then {@link #put}. False if no row is left. */
    protected abstract boolean readRow(Cells cells);

    @Override
    public final boolean fill(Cells cells) {
        writer.startBatch();
        cellStart = 0;
        try {
            while (hasMore && cells.rows() < Batch.TARGET_ROWS && !cells.isFull() && cellStart < Batch.TARGET_BYTES) {
                rowStart = cellStart;
                hasMore = readRow(cells);
                cells.endRow(row);
            }
        } catch (PumphouseException e) {
            throw e.orAt(origin.at(row, null));
        } catch (IndexOutOfBoundsException | BufferUnderflowException e) {
            throw Book.damaged(file, "a cell of sheet '" + origin.sheet() + "' is cut short");
        }
        cells.setData(writer.data());
        return hasMore;
    }

    /**
     * Gives a cell the value that was written last. Returns false if it had one already.
     *
     * @param kind null for a shared text that is missing
     */
    protected final boolean put(Cells cells, int column, @Nullable CellKind kind) {
        if (kind == null) {
            throw damaged(column, "points to a text that is missing");
        }
        int start = cellStart;
        cellStart = writer.used();
        checkRow(cellStart - rowStart, Integer.toUnsignedLong(column) + 1);
        return cellStart == start || cells.put(column, start, cellStart, kind);
    }

    /** Fails with no location. */
    static void checkRow(long bytes, long columns) {
        if (bytes > Cells.MOST_ROW_BYTES || columns > MOST_COLUMNS) {
            throw new PumphouseException(
                    ErrorCode.LIMIT_EXCEEDED,
                    null,
                    "the row is over the limit of " + (Cells.MOST_ROW_BYTES >> 20) + " MB or " + MOST_COLUMNS
                            + " columns; shorten it");
        }
    }

    protected final PumphouseException damaged(int column, String how) {
        String letters = Range.letters(Math.max(0, column));
        return Book.damaged(file, "cell " + letters + row + " of sheet '" + origin.sheet() + "' " + how);
    }

    @Override
    public final Origin origin() {
        return origin;
    }

    @Override
    public final boolean countsFields() {
        return false;
    }

    @Override
    public void close() {}
}

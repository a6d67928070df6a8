package io.pumphouse.files.grid;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A grid's rows within a range, a block at a time, with as many blocks read ahead as are asked for. */
final class Blocks {
    static final int SAMPLE_ROWS = 100;

    private static final int SAMPLE_BYTES = 2 * Cells.MOST_ROW_BYTES;

    private final Grid grid;
    private final Range range;
    private final Consumer<Cells> watcher;
    private final Deque<Cells> ahead = new ArrayDeque<>();
    private boolean hasMore = true;

    /** {@code watcher} sees each block whole, before the range is applied. */
    Blocks(Grid grid, Range range, Consumer<Cells> watcher) {
        this.grid = grid;
        this.range = range;
        this.watcher = watcher;
    }

    /** The first rows that are not blank. They are still to come from {@link #next}. */
    List<RowShape> sample() {
        List<RowShape> rows = new ArrayList<>();
        long bytes = 0;
        while (hasMore && rows.size() < SAMPLE_ROWS && bytes < SAMPLE_BYTES) {
            Cells block = readAhead();
            for (int row = 0; row < block.rows() && rows.size() < SAMPLE_ROWS; row++) {
                RowShape shape = RowShape.of(block, row);
                if (shape.filled() > 0) {
                    rows.add(shape);
                }
            }
            bytes += block.rows() > 0 ? block.heldBytes() : 0;
        }
        return rows;
    }

    /** How many rows that are not blank are still to come, counted no further than {@code enough}. */
    int rowsAhead(int enough) {
        int rows = 0;
        for (Cells block : ahead) {
            rows += filledRows(block, enough - rows);
        }
        while (hasMore && rows < enough) {
            rows += filledRows(readAhead(), enough - rows);
        }
        return rows;
    }

    private static int filledRows(Cells block, int enough) {
        int rows = 0;
        for (int row = 0; row < block.rows() && rows < enough; row++) {
            rows += RowShape.of(block, row).filled() > 0 ? 1 : 0;
        }
        return rows;
    }

    private Cells readAhead() {
        Cells block = fill(new Cells());
        if (block.rows() > 0) {
            ahead.add(block);
        }
        return block;
    }

    /** The next block, perhaps {@code spent} filled again, or null at the end. */
    @Nullable
    Cells next(Cells spent) {
        return !ahead.isEmpty() ? ahead.remove() : hasMore ? fill(spent) : null;
    }

    private Cells fill(Cells block) {
        block.clear();
        boolean more = grid.fill(block);
        watcher.accept(block);
        boolean isLimited = range.statesFirstRow() || range.statesColumns();
        hasMore = (!isLimited || block.clip(range)) && more;
        return block;
    }

    /** Whether the grid has rows that have not been read, even ahead. */
    boolean hasMore() {
        return hasMore;
    }
}

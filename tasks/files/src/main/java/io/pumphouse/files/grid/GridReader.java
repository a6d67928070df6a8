package io.pumphouse.files.grid;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns any {@link Grid} into batches: finds its header and columns, and rejects the rows that do not fit them. */
public final class GridReader implements RowReader {
    private static final int SAMPLE_ROWS = 100;
    private static final int SAMPLE_BYTES = 2 * Cells.MOST_ROW_BYTES;

    private final Grid grid;
    private final Range range;
    private final Deque<Cells> readAhead = new ArrayDeque<>();
    private final Extent extent;
    private final Schema schema;
    private final List<String> names;
    private final CellVector.Source[] sources;
    private Cells cells = new Cells();
    private int nextRow;
    private boolean hasMore = true;

    /** {@code grids} opens the same grid from its start each time it is called. */
    public static RowReader open(Supplier<Grid> grids, ReadOptions options) {
        Range range = Range.of(options.layout());
        Grid grid = grids.get();
        try {
            return new GridReader(grid, range, grids, options);
        } catch (RuntimeException e) {
            grid.close();
            throw e;
        }
    }

    private GridReader(Grid grid, Range range, Supplier<Grid> grids, ReadOptions options) {
        this.grid = grid;
        this.range = range;
        ReadOptions.Layout layout = options.layout();
        List<RowShape> rows = sample(layout.headerRow());
        if (layout.header() && !range.statesFirstRow()) {
            List<String> expected = layout.names().isEmpty() ? options.expectedColumns() : List.of();
            rows = rows.subList(new HeaderFinder(rows, grid).find(expected), rows.size());
        }
        RowShape top = rows.get(0);
        extent = measure(rows, layout, grids);
        names = name(top, layout);
        if (layout.header()) {
            startAt(top.cells(), top.row() + 1);
        } else {
            startAt(readAhead.element(), 0);
        }

        List<Column> columns = new ArrayList<>();
        Supplier<RowReader> reread = () -> open(grids, options);
        sources = new CellVector.Source[names.size()];
        for (int i = 0; i < sources.length; i++) {
            columns.add(new Column(names.get(i), DataType.CELL));
            sources[i] = new CellVector.Source(reread, i);
        }
        schema = new Schema(columns);
    }

    private List<RowShape> sample(@Nullable Integer headerRow) {
        List<RowShape> rows = new ArrayList<>();
        long bytes = 0;
        while (hasMore && rows.size() < SAMPLE_ROWS && bytes < SAMPLE_BYTES) {
            Cells block = new Cells();
            hasMore = fill(grid, block);
            for (int row = 0; row < block.rows() && rows.size() < SAMPLE_ROWS; row++) {
                RowShape shape = RowShape.of(block, row);
                if (shape.filled() > 0) {
                    rows.add(shape);
                }
            }
            if (block.rows() > 0) {
                readAhead.add(block);
                bytes += block.heldBytes();
            }
        }
        if (headerRow != null && (rows.isEmpty() || rows.get(0).number() != headerRow)) {
            throw failure(
                    ErrorCode.EMPTY_INPUT,
                    headerRow,
                    "the row is empty; set 'headerRow' to the row that holds the column names");
        }
        if (rows.isEmpty()) {
            throw failure(
                    ErrorCode.EMPTY_INPUT,
                    Math.max(1, range.firstRow()),
                    "there is nothing to read from here on; check the file, and the settings that choose its rows");
        }
        return rows;
    }

    private boolean fill(Grid from, Cells block) {
        block.clear();
        boolean more = from.fill(block);
        boolean isLimited = range.statesFirstRow() || range.statesColumns();
        return (!isLimited || block.clip(range)) && more;
    }

    private Extent measure(List<RowShape> rows, ReadOptions.Layout layout, Supplier<Grid> grids) {
        if (grid.countsFields()) {
            return Extent.ofFields(layout.header() ? rows : rows.subList(0, 1));
        }
        if (range.statesColumns()) {
            return new Extent(range.firstColumn(), range.endColumn(), Extent.ANY);
        }
        Extent found = layout.header() || (!hasMore && rows.size() < SAMPLE_ROWS) ? Extent.NONE : measureAll(grids);
        for (RowShape row : rows) {
            found = found.including(row);
        }
        // With no header, nothing shows the last columns of a sheet if they are empty.
        int named = layout.header() ? 0 : layout.names().size();
        return new Extent(found.first(), Math.max(found.end(), found.first() + named), Extent.ANY);
    }

    private Extent measureAll(Supplier<Grid> grids) {
        Extent found = Extent.NONE;
        Cells block = new Cells();
        try (Grid whole = grids.get()) {
            for (boolean more = true; more; ) {
                more = fill(whole, block);
                for (int row = 0; row < block.rows(); row++) {
                    found = found.including(RowShape.of(block, row));
                }
            }
        }
        return found;
    }

    private List<String> name(RowShape top, ReadOptions.Layout layout) {
        String fault = top.cells().fault(top.row());
        if (layout.header() && fault != null) {
            throw failure(ErrorCode.BAD_ROW, top.number(), fault);
        }
        List<String> given = layout.names();
        if (given.size() == extent.width()) {
            return given;
        }
        if (!given.isEmpty()) {
            throw failure(
                    given.size() < extent.width() ? ErrorCode.EXTRA_COLUMN : ErrorCode.MISSING_COLUMN,
                    top.number(),
                    "there are " + extent.width() + " columns, but 'names' has " + given.size()
                            + "; give one name for each");
        }
        List<String> found = new ArrayList<>();
        for (int column = extent.first(); column < extent.end(); column++) {
            found.add(layout.header() && !top.isBlank(column) ? top.text(column) : "column" + (found.size() + 1));
        }
        return List.copyOf(found);
    }

    private void startAt(Cells block, int row) {
        while (cells != block) {
            cells = readAhead.remove();
        }
        nextRow = row;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public @Nullable Batch next(Consumer<RejectedRow> rejects) {
        while (nextRow == cells.rows()) {
            if (!readAhead.isEmpty()) {
                cells = readAhead.remove();
            } else if (hasMore) {
                hasMore = fill(grid, cells);
            } else {
                return null;
            }
            nextRow = 0;
        }
        LongVector numbers = keepFittingRows(rejects);
        List<Vector> vectors = new ArrayList<>(sources.length);
        for (CellVector.Source source : sources) {
            vectors.add(cells.vector(extent.first() + source.index(), numbers.size(), source));
        }
        return new Batch(schema, vectors, grid.origin(), numbers);
    }

    /** Gathers the rows that fit at the top of the cells, and returns their numbers. */
    private LongVector keepFittingRows(Consumer<RejectedRow> rejects) {
        LongVector numbers = new LongVector(DataType.LONG, cells.rows() - nextRow);
        int size = 0;
        for (int row = nextRow; row < cells.rows(); row++) {
            String fault = cells.fault(row);
            String problem = fault != null ? fault : extent.misfit(cells, row);
            if (problem == null) {
                numbers.set(size, cells.number(row));
                cells.moveUp(row, size++);
            } else if (RowShape.of(cells, row).filled() > 0) {
                rejects.accept(rejected(row, problem));
            }
        }
        nextRow = cells.rows();
        numbers.shrink(size);
        return numbers;
    }

    /** The row with all its values; those outside the table follow the others. */
    private RejectedRow rejected(int row, String problem) {
        List<String> columns = new ArrayList<>(names);
        List<@Nullable String> values = new ArrayList<>();
        for (int column = extent.first(); column < extent.end(); column++) {
            values.add(cells.text(row, column));
        }
        for (int column = 0; column < cells.width(row); column++) {
            if ((column < extent.first() || column >= extent.end()) && !cells.isBlank(row, column)) {
                columns.add("column" + (columns.size() + 1));
                values.add(cells.text(row, column));
            }
        }
        Location.InData location = grid.origin().at(cells.number(row), null);
        return new RejectedRow(List.of(new RejectedRow.Problem(ErrorCode.BAD_ROW, location, problem)), columns, values);
    }

    private PumphouseException failure(ErrorCode code, long row, String problem) {
        return new PumphouseException(code, grid.origin().at(row, null), problem);
    }

    @Override
    public double progress() {
        return hasMore ? grid.progress() : 1;
    }

    @Override
    public void close() {
        grid.close();
    }
}

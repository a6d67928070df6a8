package io.pumphouse.files.grid;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Shaping;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.settings.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns any {@link Grid} into batches: finds its header and columns, and rejects the rows that do not fit them. */
public final class GridReader implements RowReader {
    private final Grid grid;
    private final Blocks blocks;
    private final Extent extent;
    private final List<String> names;
    private final Schema schema;
    private final List<CellVector.Source> sources = new ArrayList<>();
    private final boolean padsRows;
    private final long headerRow;
    private final MergedCells merged;
    private final List<FillDown> fillDowns = new ArrayList<>();
    private final List<CellVector> singleCells;
    private final @Nullable FooterFinder footer;
    private final List<Batch> footerRows = new ArrayList<>();
    private Cells cells = new Cells();
    private int nextRow;
    private int footerStart;

    /** {@code grids} opens the same grid from its start each time it is called. */
    public static RowReader open(Supplier<Grid> grids, ReadOptions options) {
        return open(grids, grids, options);
    }

    /** For grids that drop their first lines. Those of {@code fromTop} have them, since single cells may lie there. */
    public static RowReader open(Supplier<Grid> grids, Supplier<Grid> fromTop, ReadOptions options) {
        Range range = Range.of(options.layout());
        Grid grid = grids.get();
        try {
            return new GridReader(grid, range, grids, fromTop, options);
        } catch (RuntimeException e) {
            grid.close();
            throw e;
        }
    }

    private GridReader(Grid grid, Range range, Supplier<Grid> grids, Supplier<Grid> fromTop, ReadOptions options) {
        this.grid = grid;
        Shaping shaping = options.shaping();
        merged = new MergedCells(shaping.fillMerged() ? grid.merged() : List.of());
        blocks = new Blocks(grid, range, merged::note);
        List<RowShape> sample = sample(range, options.layout().headerRow());
        boolean isWhole = !blocks.hasMore() && sample.size() < Blocks.SAMPLE_ROWS;
        Columns found = Columns.find(sample, grid, range, options, () -> isWhole ? Extent.NONE : measure(grids, range));
        extent = found.extent();
        names = found.names();
        padsRows = shaping.padRows();
        footer = shaping.footer() == null
                ? null
                : new FooterFinder(shaping.footer(), blocks, grid.origin(), extent.width());
        singleCells = SingleCells.read(shaping.cells(), fromTop);
        schema = schema(names, shaping.cells().keySet());
        Supplier<RowReader> reread = () -> open(grids, fromTop, options);
        for (int column = 0; column < schema.size(); column++) {
            sources.add(new CellVector.Source(reread, column));
        }
        for (Name name : shaping.fillDown()) {
            fillDowns.add(new FillDown(schema.indexOf(name)));
        }
        RowShape header = found.lastHeaderRow();
        headerRow = header == null ? 1 : header.number();
        while (header != null && cells != header.cells()) {
            cells = requireNonNull(blocks.next(cells));
        }
        startAt(header == null ? 0 : header.row() + 1);
    }

    private List<RowShape> sample(Range range, @Nullable Integer statedRow) {
        List<RowShape> rows = blocks.sample();
        if (statedRow != null && (rows.isEmpty() || rows.get(0).number() != statedRow)) {
            throw failure(
                    ErrorCode.EMPTY_INPUT,
                    statedRow,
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

    private static Extent measure(Supplier<Grid> grids, Range range) {
        Extent found = Extent.NONE;
        try (Grid whole = grids.get()) {
            Blocks all = new Blocks(whole, range, any -> {});
            for (Cells block = all.next(new Cells()); block != null; block = all.next(block)) {
                for (int row = 0; row < block.rows(); row++) {
                    found = found.including(RowShape.of(block, row));
                }
            }
        }
        return found;
    }

    private static Schema schema(List<String> names, Set<Name> singleCells) {
        List<Column> columns = new ArrayList<>();
        names.forEach(name -> columns.add(new Column(name, DataType.CELL)));
        for (Name name : singleCells) {
            if (new Schema(columns).find(name).isPresent()) {
                throw new PumphouseException(
                        ErrorCode.AMBIGUOUS_COLUMN,
                        name.location(),
                        "there is a column '" + name + "' already; give the cell another name");
            }
            columns.add(new Column(name.text(), DataType.CELL));
        }
        return new Schema(columns);
    }

    private void startAt(int row) {
        nextRow = row;
        footerStart = footer == null || row == cells.rows() ? cells.rows() : footer.start(cells, row);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public @Nullable Batch next(Consumer<RejectedRow> rejects) {
        while (nextRow == cells.rows()) {
            Cells block = blocks.next(cells);
            if (block == null) {
                if (footer != null) {
                    footer.checkFound(headerRow);
                }
                return null;
            }
            cells = block;
            startAt(0);
        }
        Batch rows = take(footerStart, false, rejects);
        if (nextRow == footerStart && nextRow < cells.rows()) {
            footerRows.add(take(cells.rows(), true, rejects));
        }
        return rows;
    }

    /** The rows up to {@code end} that fit. Where cells are filled down, a rejected row ends them early. */
    private Batch take(int end, boolean isFooter, Consumer<RejectedRow> rejects) {
        LongVector numbers = new LongVector(DataType.LONG, end - nextRow);
        int size = 0;
        boolean breaksGroup = false;
        for (; nextRow < end && !breaksGroup; nextRow++) {
            String fault = cells.fault(nextRow);
            String problem = fault != null ? fault : extent.misfit(cells, nextRow, padsRows || isFooter);
            boolean mustHaveValue = problem != null || isFooter || padsRows;
            if (mustHaveValue && RowShape.of(cells, nextRow).filled() == 0) {
                continue;
            }
            if (problem == null) {
                numbers.set(size, cells.number(nextRow));
                cells.moveUp(nextRow, size++);
            } else {
                rejects.accept(rejected(nextRow, problem));
                breaksGroup = !isFooter && !fillDowns.isEmpty();
            }
        }
        numbers.shrink(size);
        Batch batch = new Batch(schema, vectors(numbers, isFooter), grid.origin(), numbers);
        if (breaksGroup) {
            fillDowns.forEach(FillDown::forget);
        }
        return batch;
    }

    /** The columns of the rows that have been gathered at the top of the cells. */
    private List<CellVector> vectors(LongVector numbers, boolean isFooter) {
        List<CellVector> vectors = new ArrayList<>(schema.size());
        for (int index = 0; index < extent.width(); index++) {
            int column = extent.first() + index;
            boolean isOfColumn = !isFooter || FooterFinder.isSpeltAsItsColumn(cells, column, numbers.size());
            vectors.add(cells.vector(column, numbers.size(), isOfColumn ? sources.get(index) : null));
        }
        if (!isFooter) {
            merged.fill(vectors, extent.first(), numbers);
        }
        for (CellVector value : singleCells) {
            vectors.add(SingleCells.repeat(value, numbers.size(), isFooter ? null : sources.get(vectors.size())));
        }
        if (!isFooter) {
            fillDowns.forEach(column -> column.fill(vectors));
        }
        return vectors;
    }

    @Override
    public Map<String, Schema> sideOutputs() {
        return footer == null ? Map.of() : Map.of(Shaping.FOOTER, schema);
    }

    @Override
    public void drainSideOutputs(BiConsumer<String, Batch> outputs) {
        footerRows.forEach(rows -> outputs.accept(Shaping.FOOTER, rows));
        footerRows.clear();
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
    public Optional<String> columnLetters(int column) {
        return column < extent.width() ? Optional.of(Range.letters(extent.first() + column)) : Optional.empty();
    }

    @Override
    public double progress() {
        return blocks.hasMore() ? grid.progress() : 1;
    }

    @Override
    public void close() {
        grid.close();
    }
}

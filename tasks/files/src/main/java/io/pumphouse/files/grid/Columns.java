package io.pumphouse.files.grid;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.format.ExpectedColumn;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.settings.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a grid's table lies, and what its columns are called.
 *
 * @param lastHeaderRow null if there is no header
 */
record Columns(Extent extent, List<String> names, @Nullable RowShape lastHeaderRow) {
    /** {@code whole} measures all of the grid, for a sheet with no header. */
    static Columns find(List<RowShape> sample, Grid grid, Range range, ReadOptions options, Supplier<Extent> whole) {
        ReadOptions.Layout layout = options.layout();
        int height = options.shaping().headerRows();
        if (!layout.header() && height > 1) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING, null, "'headerRows' contradicts 'header: false'; leave one out");
        }
        StackedHeader stacked = new StackedHeader(grid, height);
        int top = !layout.header() || range.statesFirstRow()
                ? 0
                : height > 1 ? stacked.find(sample) : new HeaderFinder(sample, grid).find(expected(options));
        List<RowShape> rows = sample.subList(top, sample.size());
        List<RowShape> header = layout.header() ? stacked.rowsFrom(rows, 0) : List.of();
        for (RowShape row : header) {
            String fault = row.cells().fault(row.row());
            if (fault != null) {
                throw new PumphouseException(ErrorCode.BAD_ROW, grid.origin().at(row.number(), null), fault);
            }
        }
        Extent extent = grid.countsFields()
                ? countFields(rows, header, options)
                : range.statesColumns()
                        ? new Extent(range.firstColumn(), range.endColumn(), Extent.ANY)
                        : measure(rows, layout, whole);
        List<String> names = layout.names().isEmpty()
                ? ownNames(header, extent, stacked)
                : checked(layout.names(), extent, grid.origin().at(rows.get(0).number(), null));
        return new Columns(extent, names, header.isEmpty() ? null : header.get(header.size() - 1));
    }

    /** The names that may be in the header. The name of a single cell's column is rather a label above it. */
    private static List<String> expected(ReadOptions options) {
        List<String> names = new ArrayList<>(
                options.layout().names().isEmpty() ? ExpectedColumn.headingsOf(options.expectedColumns()) : List.of());
        for (Name single : options.shaping().cells().keySet()) {
            names.removeIf(name -> Names.fold(name).equals(Names.fold(single.text())));
        }
        return names;
    }

    private static Extent countFields(List<RowShape> rows, List<RowShape> header, ReadOptions options) {
        if (header.isEmpty()) {
            int width = Math.max(
                    rows.get(0).width(),
                    options.shaping().padRows() ? options.layout().names().size() : 0);
            return new Extent(0, width, width);
        }
        Extent extent = Extent.ofFields(rows.subList(header.size() - 1, rows.size()));
        int end = header.stream().mapToInt(RowShape::end).max().orElse(0);
        return end > extent.end() ? new Extent(0, end, end) : extent;
    }

    private static Extent measure(List<RowShape> rows, ReadOptions.Layout layout, Supplier<Extent> whole) {
        Extent found = layout.header() ? Extent.NONE : whole.get();
        for (RowShape row : rows) {
            found = found.including(row);
        }
        // With no header, nothing shows the last columns of a sheet if they are empty.
        int named = layout.header() ? 0 : layout.names().size();
        return new Extent(found.first(), Math.max(found.end(), found.first() + named), Extent.ANY);
    }

    private static List<String> ownNames(List<RowShape> header, Extent extent, StackedHeader stacked) {
        List<String> joined = header.size() > 1 ? stacked.names(header, extent) : List.of();
        List<String> names = new ArrayList<>();
        for (int index = 0; index < extent.width(); index++) {
            int column = extent.first() + index;
            String own = header.size() > 1
                    ? joined.get(index)
                    : header.isEmpty() || header.get(0).isBlank(column)
                            ? ""
                            : header.get(0).text(column);
            names.add(own.isEmpty() ? "column" + (index + 1) : own);
        }
        return List.copyOf(names);
    }

    private static List<String> checked(List<String> given, Extent extent, Location location) {
        if (given.size() != extent.width()) {
            throw new PumphouseException(
                    given.size() < extent.width() ? ErrorCode.EXTRA_COLUMN : ErrorCode.MISSING_COLUMN,
                    location,
                    "there are " + extent.width() + " columns, but 'names' has " + given.size()
                            + "; give one name for each");
        }
        return given;
    }
}

package io.pumphouse.files.grid;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.settings.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Cells outside the table, such as the period in B2, that become columns. */
final class SingleCells {
    private SingleCells() {}

    /** Each cell's value, in the order of the setting, as a vector of one row. */
    static List<CellVector> read(Map<Name, String> addresses, Supplier<Grid> grids) {
        if (addresses.isEmpty()) {
            return List.of();
        }
        Map<Name, Range> wanted = new LinkedHashMap<>();
        addresses.forEach((name, address) -> wanted.put(name, parse(name, address)));
        long lastRow = wanted.values().stream().mapToLong(Range::firstRow).max().orElse(0);
        Map<Name, CellVector> found = new HashMap<>();
        try (Grid grid = grids.get()) {
            Blocks blocks = new Blocks(grid, new Range(1, lastRow, 0, Range.OPEN), any -> {});
            for (Cells block = blocks.next(new Cells()); block != null; block = blocks.next(block)) {
                pick(block, wanted, found);
            }
            List<CellVector> values = new ArrayList<>();
            wanted.forEach((name, cell) -> {
                CellVector value = found.get(name);
                if (value == null) {
                    throw new PumphouseException(
                            ErrorCode.MISSING_VALUE,
                            grid.origin().at(cell.firstRow(), name.text()),
                            "cell " + Range.letters(cell.firstColumn()) + cell.firstRow()
                                    + " is empty; fill it in, or change its address in the package");
                }
                values.add(value);
            });
            return values;
        }
    }

    private static void pick(Cells block, Map<Name, Range> wanted, Map<Name, CellVector> found) {
        for (int row = 0; row < block.rows(); row++) {
            for (Map.Entry<Name, Range> entry : wanted.entrySet()) {
                Range cell = entry.getValue();
                if (block.number(row) == cell.firstRow() && !block.isBlank(row, cell.firstColumn())) {
                    found.put(entry.getKey(), block.single(row, cell.firstColumn()));
                }
            }
        }
    }

    private static Range parse(Name name, String address) {
        Range cell = Range.parse(address.strip() + ":" + address.strip());
        if (cell == null || !cell.statesFirstRow()) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    name.location(),
                    RowErrors.quote(address) + " is not a cell's address; give its column and row, as in B2");
        }
        return cell;
    }

    static CellVector repeat(CellVector value, int rows, CellVector.@Nullable Source source) {
        CellVector column = new CellVector(rows, source, value.data());
        for (int row = 0; row < rows; row++) {
            column.setSpan(row, value.start(0), value.end(0));
            column.setKind(row, value.kind(0));
        }
        return column;
    }
}

package io.pumphouse.files.grid;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A header of several rows, in which an upper heading stands over a group of columns. */
record StackedHeader(Grid grid, int height) {
    /** The index of the first row from which {@code height} rows give every column a heading. */
    int find(List<RowShape> rows) {
        BitSet used = filledColumns(rows.subList(rows.size() / 2, rows.size()));
        boolean onlyTitles = true;
        for (int index = 0; index < rows.size(); index++) {
            RowShape top = rows.get(index);
            if (!top.isLabelledValue() && heads(rows, index, used)) {
                boolean followsGap = index > 0 && top.emptyRowsBelow(rows.get(index - 1), grid.countsFields()) > 0;
                // A lone word in the corner may be a title just above the header, or a heading of its own.
                boolean mayBeTitle = top.filled() == 1 && top.first() <= used.nextSetBit(0);
                if ((onlyTitles || followsGap) && !mayBeTitle) {
                    return index;
                }
                if (!mayBeTitle || !isClearHeader(rows, index + 1, used)) {
                    break;
                }
            }
            onlyTitles &= top.filled() == 1 || top.isLabelledValue();
        }
        throw new PumphouseException(
                ErrorCode.AMBIGUOUS_LAYOUT,
                grid.origin().at(rows.get(0).number(), null),
                "it is not clear which " + height + " rows are the header; set 'headerRow' to the first of them");
    }

    /** Whether a header that starts here has the gaps of grouped headings on top, and no data below. */
    private boolean isClearHeader(List<RowShape> rows, int index, BitSet used) {
        return index < rows.size()
                && rows.get(index).filled() < used.cardinality()
                && heads(rows, index, used)
                && rowsFrom(rows, index).stream().allMatch(RowShape::couldBeHeadings);
    }

    private boolean heads(List<RowShape> rows, int index, BitSet used) {
        List<RowShape> header = rowsFrom(rows, index);
        BitSet unnamed = (BitSet) used.clone();
        unnamed.andNot(filledColumns(header));
        return header.size() == height && unnamed.isEmpty();
    }

    private static BitSet filledColumns(List<RowShape> rows) {
        BitSet columns = new BitSet();
        for (RowShape row : rows) {
            for (int column = row.first(); column < row.end(); column++) {
                if (!row.isBlank(column)) {
                    columns.set(column);
                }
            }
        }
        return columns;
    }

    /** The rows of a header that starts at this index, less the empty ones. */
    List<RowShape> rowsFrom(List<RowShape> rows, int index) {
        int end = index + 1;
        for (long left = height - 1L; end < rows.size() && end - index < height; end++) {
            left -= 1 + rows.get(end).emptyRowsBelow(rows.get(end - 1), grid.countsFields());
            if (left < 0) {
                break;
            }
        }
        return rows.subList(index, end);
    }

    /**
     * Each column's headings from the top down, with spaces between. A heading covers its merged range. Where nothing
     * is merged, as in text, it covers the empty cells to its right, if its own column has a heading below it.
     */
    List<String> names(List<RowShape> header, Extent extent) {
        long lastRow = header.get(header.size() - 1).number();
        List<Range> ranges = grid.merged().stream()
                .filter(range -> range.firstRow() >= header.get(0).number() && range.firstRow() <= lastRow)
                .toList();
        String[] names = new String[extent.width()];
        Arrays.fill(names, "");
        BitSet groupStarts = new BitSet();
        for (int level = 0; level < header.size(); level++) {
            RowShape row = header.get(level);
            BitSet below = filledColumns(header.subList(level + 1, header.size()));
            Map<Integer, Integer> ends = new HashMap<>();
            ranges.stream()
                    .filter(range -> range.firstRow() == row.number())
                    .forEach(range -> ends.put(range.firstColumn(), range.endColumn()));
            String heading = "";
            int end = 0;
            for (int column = extent.first(); column < extent.end(); column++) {
                if (!row.isBlank(column)) {
                    heading = row.text(column).strip();
                    int unmerged = ranges.isEmpty() ? below.nextClearBit(column) : 0;
                    end = Math.max(column + 1, ends.getOrDefault(column, unmerged));
                    groupStarts.set(column);
                } else if (groupStarts.get(column)) {
                    end = 0;
                }
                if (column < end) {
                    names[column - extent.first()] = (names[column - extent.first()] + " " + heading).strip();
                }
            }
        }
        return List.of(names);
    }
}

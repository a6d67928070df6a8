package io.pumphouse.files.grid;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.RowErrors;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the header among a grid's first rows. It passes over rows only when they cannot be the header or data. */
final class HeaderFinder {
    private static final int UNSURE = -1;

    private final List<RowShape> rows;
    private final Grid grid;

    /** {@code rows} are not blank, and there is at least one. */
    HeaderFinder(List<RowShape> rows, Grid grid) {
        this.rows = rows;
        this.grid = grid;
    }

    /** The header's index in the rows. */
    int find(List<String> expectedColumns) {
        int candidate = firstTableRow();
        int byShape = judge(candidate);
        int header = expectedColumns.isEmpty() ? byShape : byNames(expectedColumns, byShape);
        if (header == UNSURE) {
            throw ambiguous(Math.max(candidate, 1));
        }
        return header;
    }

    private int byNames(List<String> expectedColumns, int byShape) {
        Set<String> expected = new HashSet<>();
        for (String name : expectedColumns) {
            expected.add(Names.fold(name));
        }
        int best = byShape;
        int mostMatches = byShape == UNSURE ? 0 : matches(rows.get(byShape), expected);
        if (byShape == 0 && mostMatches >= Math.min(2, expected.size())) {
            return byShape;
        }
        for (int index = 0; index < rows.size(); index++) {
            int matches = matches(rows.get(index), expected);
            if (matches > mostMatches) {
                best = index;
                mostMatches = matches;
            }
        }
        // A single name may be no more than a value, or a word in the title.
        if (mostMatches == 1 && best != byShape) {
            if (byShape == UNSURE) {
                return best == firstTableRow() || (best == 0 && !rows.get(0).isLabelledValue()) ? best : UNSURE;
            }
            if (rows.get(byShape).filled() == 1 && best > byShape) {
                throw ambiguous(best);
            }
            return byShape;
        }
        if (best != byShape && fullRowsAbove(best) > 1) {
            throw ambiguous(best);
        }
        return best;
    }

    /** How many earlier rows are as wide as this one, and so could be a table of their own. */
    private int fullRowsAbove(int index) {
        int count = 0;
        for (RowShape above : rows.subList(0, index)) {
            count += above.filled() >= rows.get(index).filled() && !above.isLabelledValue() ? 1 : 0;
        }
        return count;
    }

    private static int matches(RowShape row, Set<String> expected) {
        Set<String> found = new HashSet<>();
        for (int column = row.first(); column < row.end(); column++) {
            found.add(Names.fold(row.text(column)));
        }
        found.retainAll(expected);
        return found.size();
    }

    /** The first row that is about as wide as the table, or one soon after that heads it more plainly. */
    private int firstTableRow() {
        int typical = typicalFilled();
        int index = 0;
        while (index < rows.size() - 1
                && (2 * rows.get(index).filled() <= typical || rows.get(index).isLabelledValue())) {
            index++;
        }
        int filled = rows.get(index).filled();
        for (int later = index + 1; later < rows.size(); later++) {
            int laterFilled = rows.get(later).filled();
            boolean startsAfresh = later <= index + 3 && laterFilled == filled && followsGap(later);
            if (laterFilled > filled || startsAfresh) {
                return rows.get(later).couldBeHeadings() && headsFigures(later) ? later : index;
            }
        }
        return index;
    }

    /** The median of the lower rows, which are the least likely to be titles. */
    private int typicalFilled() {
        int[] filled = new int[rows.size() - rows.size() / 2];
        for (int i = 0; i < filled.length; i++) {
            filled[i] = rows.get(rows.size() - 1 - i).filled();
        }
        Arrays.sort(filled);
        return filled[filled.length / 2];
    }

    private int judge(int candidate) {
        if (candidate == 0) {
            return 0;
        }
        RowShape top = rows.get(0);
        RowShape row = rows.get(candidate);
        boolean gap = followsGap(candidate);
        if (!row.couldBeHeadings()) {
            boolean lacksSomeHeadings = top.first() > row.first() ? top.end() == row.end() : top.filled() > 1;
            return candidate == 1 && !gap && lacksSomeHeadings && !top.isLabelledValue() ? 0 : UNSURE;
        }
        if (fullRowsAbove(candidate) > 0) {
            return UNSURE;
        }
        int doubtful = 0;
        boolean otherFieldCount = grid.countsFields();
        boolean comments = true;
        for (RowShape above : rows.subList(0, candidate)) {
            doubtful += above.filled() == 1 || above.isLabelledValue() ? 0 : 1;
            comments &= above.text(above.first()).startsWith("#");
            otherFieldCount &= above.width() != row.width();
        }
        boolean figures = headsFigures(candidate);
        boolean sure = doubtful == 0
                ? gap || figures || (otherFieldCount && (comments || row.filled() > 2))
                : (gap && doubtful == 1) || (otherFieldCount && figures && doubtful <= 2);
        return sure ? candidate : UNSURE;
    }

    private boolean followsGap(int index) {
        return rows.get(index).emptyRowsBelow(rows.get(index - 1), grid.countsFields()) > 0;
    }

    /** Whether some column has a word in this row, and only figures below it. */
    private boolean headsFigures(int index) {
        RowShape row = rows.get(index);
        for (int column = row.first(); column < row.end(); column++) {
            if (!row.isBlank(column) && !row.isFigure(column) && onlyFiguresBelow(index, column)) {
                return true;
            }
        }
        return false;
    }

    private boolean onlyFiguresBelow(int index, int column) {
        boolean any = false;
        for (RowShape below : rows.subList(index + 1, rows.size())) {
            if (below.filled() > 1 || rows.get(index).filled() == 1) {
                if (!below.isBlank(column) && !below.isFigure(column)) {
                    return false;
                }
                any |= !below.isBlank(column);
            }
        }
        return any;
    }

    private PumphouseException ambiguous(int candidate) {
        RowShape top = rows.get(0);
        RowShape other = rows.get(candidate);
        return new PumphouseException(
                ErrorCode.AMBIGUOUS_LAYOUT,
                grid.origin().at(top.number(), null),
                "the header could be this row, which starts " + RowErrors.quote(top.text(top.first())) + ", or row "
                        + other.number() + ", which starts " + RowErrors.quote(other.text(other.first()))
                        + "; set 'headerRow' to the row that holds the column names");
    }
}

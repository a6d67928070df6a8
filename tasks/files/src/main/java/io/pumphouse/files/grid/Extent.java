package io.pumphouse.files.grid;

import io.pumphouse.api.rows.RowErrors;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a grid that make up its table.
 *
 * @param end the column after the last
 * @param fields how many fields each row must have, or {@link #ANY}
 */
record Extent(int first, int end, int fields) {
    static final int ANY = -1;
    static final Extent NONE = new Extent(Integer.MAX_VALUE, 0, ANY);

    /** The first row's fields, allowing for a delimiter that ends only it, or every row but it. */
    static Extent ofFields(List<RowShape> rows) {
        RowShape top = rows.get(0);
        int fields = rows.get(rows.size() - 1).width();
        boolean agree = Math.abs(fields - top.width()) == 1 && top.end() <= fields;
        for (RowShape row : rows.subList(1, rows.size())) {
            agree &= row.width() == fields && row.end() <= top.width();
        }
        return agree ? new Extent(0, Math.min(fields, top.width()), fields) : new Extent(0, top.width(), top.width());
    }

    Extent including(RowShape row) {
        return new Extent(Math.min(first, row.first()), Math.max(end, row.end()), fields);
    }

    int width() {
        return end - first;
    }

    /** What keeps the row out of the table, if anything. */
    @Nullable
    String misfit(Cells cells, int row, boolean mayBeShort) {
        int width = cells.width(row);
        if (fields != ANY && (width > fields || (width < fields && !mayBeShort))) {
            return wrongCount(width);
        }
        for (int column = 0; column < first; column++) {
            if (!cells.isBlank(row, column)) {
                return stray(cells, row, column);
            }
        }
        for (int column = end; column < width; column++) {
            if (!cells.isBlank(row, column)) {
                return fields == ANY ? stray(cells, row, column) : wrongCount(width);
            }
        }
        return null;
    }

    private String wrongCount(int found) {
        int wanted = found == fields ? end : fields;
        return "the row has " + found + (found == 1 ? " field" : " fields") + " where " + wanted
                + (wanted == 1 ? " is" : " are") + " expected; "
                + (found > wanted
                        ? "put quotes round a value that holds the delimiter, or remove the extra fields"
                        : "add the missing fields, put quotes round a value that holds a line break, or set 'padRows'");
    }

    private String stray(Cells cells, int row, int column) {
        return "cell " + Range.letters(column) + cells.number(row) + " holds "
                + RowErrors.quote(cells.text(row, column))
                + ", outside the table's columns " + Range.letters(first) + " to " + Range.letters(end - 1)
                + "; give its column a heading, clear it, or set 'range'";
    }
}

package io.pumphouse.files.grid;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.rows.RowErrors;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The part of a grid to read. Rows count from 1 and columns from 0; {@code endColumn} is the first one left out. */
public record Range(long firstRow, long lastRow, int firstColumn, int endColumn) {
    public static final int LETTERS = 26;

    static final int OPEN = Integer.MAX_VALUE;

    /** What the settings {@code range} and {@code headerRow} leave to read. An unstated first row is 0. */
    static Range of(ReadOptions.Layout layout) {
        Range range = layout.range() == null ? new Range(0, Long.MAX_VALUE, 0, OPEN) : parse(layout.range());
        if (range == null) {
            throw badSetting(
                    RowErrors.quote(layout.range())
                            + " is not a 'range'; give its top left and bottom right cells, as in A4:M14, or A4:M for all rows");
        }
        Integer headerRow = layout.headerRow();
        if (headerRow == null) {
            return range;
        }
        if (!layout.header()) {
            throw badSetting("'headerRow' contradicts 'header: false'; leave one out");
        }
        if (headerRow < 1) {
            throw badSetting("'headerRow' is " + headerRow + "; rows count from 1");
        }
        if (headerRow < range.firstRow || headerRow > range.lastRow) {
            throw badSetting("'headerRow' " + headerRow + " is outside 'range', which includes the header; change one");
        }
        return new Range(headerRow, range.lastRow, range.firstColumn, range.endColumn);
    }

    /** Null if the text is not a range. */
    public static @Nullable Range parse(String text) {
        Matcher parts = Pattern.compile("([A-Z]{1,3})(\\d{1,9})?:([A-Z]{1,3})(\\d{1,9})?")
                .matcher(text.strip().replace("$", "").toUpperCase(Locale.ROOT));
        if (parts.matches()) {
            Range range = new Range(
                    parts.group(2) == null ? 0 : Long.parseLong(parts.group(2)),
                    parts.group(4) == null ? Long.MAX_VALUE : Long.parseLong(parts.group(4)),
                    columnNumber(parts.group(1)) - 1,
                    columnNumber(parts.group(3)));
            if (range.firstRow <= range.lastRow && range.firstColumn < range.endColumn) {
                return range;
            }
        }
        return null;
    }

    private static int columnNumber(String letters) {
        int number = 0;
        for (int i = 0; i < letters.length(); i++) {
            number = number * LETTERS + letters.charAt(i) - 'A' + 1;
        }
        return number;
    }

    /** A column as a spreadsheet names it: A for 0. */
    public static String letters(int column) {
        return (column < LETTERS ? "" : letters(column / LETTERS - 1)) + (char) ('A' + column % LETTERS);
    }

    boolean statesColumns() {
        return endColumn != OPEN;
    }

    boolean statesFirstRow() {
        return firstRow > 0;
    }

    private static PumphouseException badSetting(String problem) {
        return new PumphouseException(ErrorCode.BAD_SETTING, null, problem);
    }
}

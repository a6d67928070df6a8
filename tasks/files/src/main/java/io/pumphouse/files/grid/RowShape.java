package io.pumphouse.files.grid;

import static java.util.Objects.requireNonNullElse;

/**
 * One row, seen from far enough to tell a title from a header from data.
 *
 * @param filled how many of its cells are not blank
 * @param first the first such column
 * @param end the column after the last
 */
record RowShape(Cells cells, int row, int filled, int first, int end) {
    private static final String NUMBER_MARKS = " .,:/+-()%'TZeE\u00A0";

    static RowShape of(Cells cells, int row) {
        int filled = 0;
        int first = Integer.MAX_VALUE;
        int end = 0;
        for (int column = 0; column < cells.width(row); column++) {
            if (!cells.isBlank(row, column)) {
                filled++;
                first = Math.min(first, column);
                end = column + 1;
            }
        }
        return new RowShape(cells, row, filled, first, end);
    }

    long number() {
        return cells.number(row);
    }

    int width() {
        return cells.width(row);
    }

    String text(int column) {
        return requireNonNullElse(cells.text(row, column), "");
    }

    boolean isBlank(int column) {
        return cells.isBlank(row, column);
    }

    /** How many rows of the file lie between an earlier row and this one. */
    long emptyRowsBelow(RowShape above, boolean isText) {
        long lines = 1;
        // A text file's row takes a line more for each line break in its fields.
        for (int column = above.first(); column < above.end() && isText; column++) {
            lines += Math.max(0, (above.text(column) + " ").lines().count() - 1);
        }
        return number() - above.number() - lines;
    }

    /** Whether the cell is spelt like a number, an amount, a date or a time. */
    boolean isFigure(int column) {
        return isFigure(text(column));
    }

    static boolean isFigure(String text) {
        boolean hasDigit = false;
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (Character.isDigit(character)) {
                hasDigit = true;
            } else if (Character.getType(character) != Character.CURRENCY_SYMBOL
                    && (NUMBER_MARKS.indexOf(character) < 0 || (Character.isLetter(character) && !hasDigit))) {
                return false;
            }
        }
        return hasDigit;
    }

    /** Whether every cell is a word or a year. */
    boolean couldBeHeadings() {
        for (int column = first; column < end; column++) {
            if (isFigure(column) && !(column > first && isYear(text(column).strip()))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isYear(String text) {
        return text.length() == 4 && (text.startsWith("19") || text.startsWith("20")) && text.indexOf('.') < 0;
    }

    /** Whether it reads like "Department: | Finance". */
    boolean isLabelledValue() {
        return filled == 2
                && text(first).strip().endsWith(":")
                && !text(end - 1).strip().endsWith(":");
    }
}

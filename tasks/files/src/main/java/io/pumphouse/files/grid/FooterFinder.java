package io.pumphouse.files.grid;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.format.Shaping;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.RowErrors;
import org.jspecify.annotations.Nullable;

/** Finds the row at which a table's footer starts. */
final class FooterFinder {
    private final Shaping.Footer footer;
    private final Blocks blocks;
    private final Origin origin;
    private final int width;
    private @Nullable Long firstRow;
    private long lastRow;

    FooterFinder(Shaping.Footer footer, Blocks blocks, Origin origin, int width) {
        this.footer = footer;
        this.blocks = blocks;
        this.origin = origin;
        this.width = width;
    }

    /** The first of the block's rows, from {@code from} on, that is in the footer, or else the block's end. */
    int start(Cells block, int from) {
        lastRow = block.number(block.rows() - 1);
        Integer rows = footer.rows();
        return rows != null
                ? byCount(block, from, rows)
                : byWords(block, from, requireNonNull(footer.startsWith()).strip());
    }

    private int byCount(Cells block, int from, int rows) {
        if (firstRow != null) {
            return from;
        }
        int wanted = rows - blocks.rowsAhead(rows);
        int start = block.rows();
        while (wanted > 0 && start > from) {
            wanted -= RowShape.of(block, --start).filled() > 0 ? 1 : 0;
        }
        if (wanted == 0 && start < block.rows()) {
            firstRow = block.number(start);
        }
        return start;
    }

    private int byWords(Cells block, int from, String words) {
        int start = firstRow == null ? block.rows() : from;
        for (int row = from; row < block.rows(); row++) {
            if (startsWith(block, row, words)) {
                start = Math.min(start, row);
                firstRow = firstRow == null ? block.number(row) : firstRow;
            } else if (firstRow != null && looksLikeData(RowShape.of(block, row))) {
                // Else a subtotal, or a firm called Total, would take the rest of the table with it.
                throw new PumphouseException(
                        ErrorCode.AMBIGUOUS_LAYOUT,
                        origin.at(firstRow, null),
                        "this row starts " + RowErrors.quote(words) + " as the footer does, but row "
                                + block.number(row)
                                + " looks like more of the table; give the footer's 'rows' instead");
            }
        }
        return start;
    }

    private static boolean startsWith(Cells block, int row, String words) {
        int column = 0;
        while (column < block.width(row) && block.isBlank(row, column)) {
            column++;
        }
        String text = requireNonNullElse(block.text(row, column), "").strip();
        return text.regionMatches(true, 0, words, 0, words.length())
                && (text.length() == words.length()
                        || !Character.isLetter(words.charAt(words.length() - 1))
                        || !Character.isLetter(text.charAt(words.length())));
    }

    private boolean looksLikeData(RowShape row) {
        return row.filled() >= Math.min(2, width) && !row.isLabelledValue();
    }

    /** Whether the first rows hold figures such as 1,204, which the column above must settle, and no words. */
    static boolean isSpeltAsItsColumn(Cells block, int column, int rows) {
        boolean hasMarks = false;
        for (int row = 0; row < rows; row++) {
            String text = requireNonNullElse(block.text(row, column), "");
            if (!text.isBlank() && !RowShape.isFigure(text)) {
                return false;
            }
            hasMarks |= !text.strip().chars().allMatch(Character::isDigit);
        }
        return hasMarks;
    }

    /** Fails if the table has ended with no footer: it may be cut short, or its totals may have passed for data. */
    void checkFound(long headerRow) {
        if (firstRow == null) {
            String wanted = footer.rows() != null
                    ? "the " + footer.rows() + " rows of its footer"
                    : "a row that starts " + RowErrors.quote(footer.startsWith());
            throw new PumphouseException(
                    ErrorCode.MISSING_VALUE,
                    origin.at(Math.max(headerRow, lastRow), null),
                    "the table ends here without " + wanted + "; check that the file is whole, or change 'footer'");
        }
    }
}

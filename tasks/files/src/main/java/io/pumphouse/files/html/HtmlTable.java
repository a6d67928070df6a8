package io.pumphouse.files.html;

import io.pumphouse.files.sheet.CellText;
import io.pumphouse.files.sheet.CellWriter.Stored;
import io.pumphouse.files.sheet.NumberStyle;
import io.pumphouse.files.sheet.SheetGrid;
import io.pumphouse.files.sheet.StoredBook;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Lays one table's cells out in rows and columns, as the HTML standard does. */
final class HtmlTable {
    private static final int WIDEST_SPAN = 1000;
    private static final int TALLEST_SPAN = 65_534;

    /** A cell that covers others. */
    private record Span(long row, long lastRow, int column, int columns) {}

    private final StoredBook book;
    private final int sheet;
    private final List<Span> spans = new ArrayList<>();
    private final BitSet covered = new BitSet();
    private @Nullable Element group;
    private long row;

    HtmlTable(StoredBook book) {
        this.book = book;
        sheet = book.addSheet(Integer.toString(book.sheets().size() + 1));
    }

    static boolean isFooter(Element row) {
        Element group = row.parent();
        return group != null && group.nameIs("tfoot");
    }

    void add(Element tr) throws IOException {
        if (!Objects.equals(tr.parent(), group)) {
            endGroup();
            group = tr.parent();
        }
        endSpans(false);
        row++;
        covered.clear();
        spans.forEach(span -> covered.set(span.column(), span.column() + span.columns()));
        int column = 0;
        for (Element cell = tr.firstElementChild(); cell != null; cell = cell.nextElementSibling()) {
            if (cell.nameIs("td") || cell.nameIs("th")) {
                column = covered.nextClearBit(column);
                column += addCell(cell, column);
            }
        }
        book.endRow(sheet, row, 1);
    }

    /** Returns how many columns it takes. */
    private int addCell(Element cell, int column) {
        String text = cell.text();
        book.text().clear();
        // A table that only lays the page out may hold all of the page in one cell, and must not stop the others.
        if (text.length() > CellText.MOST_CHARACTERS && cell.selectFirst("table") != null) {
            book.text().append("#TABLE (set 'table' to the one inside this cell)");
            book.addCell(column, 1, Stored.ERROR, NumberStyle.PLAIN);
        } else {
            book.text().append(text);
            book.addCell(column, 1, Stored.TEXT, NumberStyle.PLAIN);
        }
        int columns = Math.max(1, span(cell.attr("colspan"), WIDEST_SPAN));
        int rows = span(cell.attr("rowspan"), TALLEST_SPAN);
        if ((columns > 1 || rows != 1) && column < SheetGrid.MOST_COLUMNS) {
            spans.add(new Span(row, rows == 0 ? Long.MAX_VALUE : row + rows - 1, column, columns));
        }
        return Math.min(columns, Math.max(0, SheetGrid.MOST_COLUMNS - column));
    }

    /** The digits that start the attribute, or 1. */
    private static int span(String attribute, int most) {
        String digits = attribute.strip();
        int value = 0;
        int at = 0;
        for (; at < digits.length() && digits.charAt(at) >= '0' && digits.charAt(at) <= '9'; at++) {
            value = Math.min(most, value * 10 + digits.charAt(at) - '0');
        }
        return at == 0 ? 1 : value;
    }

    /** No span reaches from one group of rows, such as the head, into the next. */
    void endGroup() throws IOException {
        endSpans(true);
    }

    private void endSpans(boolean all) throws IOException {
        for (Span span : spans) {
            if (all || span.lastRow() <= row) {
                book.merge(sheet, span.row(), span.column(), row - span.row() + 1, span.columns());
            }
        }
        spans.removeIf(span -> all || span.lastRow() <= row);
    }
}

package io.pumphouse.files.report;

import io.pumphouse.api.report.Report;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.files.xlsx.SheetCells;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.dhatim.fastexcel.Worksheet;

/** Lays out one part of a report: the advice, the headings, and each row beside its problems. */
final class ReportSheet {
    static final int HEADING_ROW = 1;
    static final int FIRST_DATA_COLUMN = 2;
    private static final int MOST_COLUMNS = 16_384;
    private static final int NOTES_WIDTH = 70;
    private static final int LINE_HEIGHT = 15;
    private static final String RED = "FFC7CE";
    private static final String GREY = "EDEDED";
    private static final Pattern EXCEL_ERROR = Pattern.compile("#(DIV/0!|N/A|NAME\\?|NULL!|NUM!|REF!|VALUE!)");

    private final Worksheet sheet;
    private final SheetCells cells;

    ReportSheet(Worksheet sheet) {
        this.sheet = sheet;
        this.cells = new SheetCells(sheet);
    }

    void write(String advice, Report.Part part) throws IOException {
        cells.text(0, 0, advice);
        sheet.range(0, 0, 0, 1)
                .style()
                .merge()
                .bold()
                .wrapText(true)
                .verticalAlignment("top")
                .set();
        fitHeight(0, advice);
        List<String> headings = new ArrayList<>(List.of("Where", Report.PROBLEMS_HEADING));
        headings.addAll(part.columns());
        for (int column = 0; column < Math.min(headings.size(), MOST_COLUMNS); column++) {
            cells.text(HEADING_ROW, column, shorten(headings.get(column)));
            sheet.style(HEADING_ROW, column).bold().fillColor(GREY).set();
            sheet.width(column, column == 1 ? NOTES_WIDTH : 20);
        }
        sheet.freezePane(0, HEADING_ROW + 1);
        int row = HEADING_ROW + 1;
        for (Report.Row rejected : part.rows()) {
            write(row++, rejected, part.columns().size());
            if (row % 1000 == 0) {
                sheet.flush();
            }
        }
        sheet.finish();
    }

    private void write(int row, Report.Row rejected, int columns) {
        String notes = shorten(rejected.notes().stream().map(Report.Note::words).collect(Collectors.joining("\n")));
        cells.text(row, 0, (rejected.sheet() == null ? "" : rejected.sheet() + ", ") + "row " + rejected.number());
        cells.text(row, 1, notes);
        sheet.range(row, 0, row, 1)
                .style()
                .fillColor(GREY)
                .wrapText(true)
                .verticalAlignment("top")
                .set();
        fitHeight(row, notes);
        int width = Math.min(Math.max(columns, rejected.cells().size()), MOST_COLUMNS - FIRST_DATA_COLUMN);
        for (int cell = 0; cell < width; cell++) {
            // The end of a short row holds errors, so that the row cannot come back unmended and pass.
            put(
                    row,
                    FIRST_DATA_COLUMN + cell,
                    cell < rejected.cells().size() ? rejected.cells().get(cell) : new Report.Cell("", CellKind.ERROR));
            if (cell >= Math.min(columns, rejected.cells().size())) {
                mark(row, cell);
            }
        }
        cells.applyFormat();
        if (width > 0) {
            sheet.range(row, FIRST_DATA_COLUMN, row, FIRST_DATA_COLUMN + width - 1)
                    .style()
                    .verticalAlignment("top")
                    .set();
        }
        for (Report.Note note : rejected.notes()) {
            if (note.cell() >= 0 && note.cell() < width) {
                mark(row, note.cell());
            }
        }
    }

    private void put(int row, int column, Report.Cell cell) {
        String text = cell.text();
        if (text != null && (cell.kind() == CellKind.ERROR || text.length() > SheetCells.MOST_CHARACTERS)) {
            sheet.formula(row, column, EXCEL_ERROR.matcher(text).matches() ? text : "NA()");
        } else if (text != null) {
            cells.value(row, column, text, cell.kind());
            if (cell.kind() == CellKind.TEXT) {
                // Keeps Excel from making a number or a date of it once it is edited.
                sheet.style(row, column).format("@").set();
            }
        }
    }

    private void mark(int row, int cell) {
        sheet.style(row, FIRST_DATA_COLUMN + cell).fillColor(RED).set();
    }

    private void fitHeight(int row, String text) {
        long lines =
                text.lines().mapToLong(line -> line.length() / NOTES_WIDTH + 1).sum();
        sheet.rowHeight(row, Math.min(Worksheet.MAX_ROW_HEIGHT, (double) Math.max(1, lines) * LINE_HEIGHT));
    }

    private static String shorten(String text) {
        return text.substring(0, Math.min(text.length(), SheetCells.MOST_CHARACTERS));
    }
}

package io.pumphouse.files.xlsx;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.files.grid.Cells;
import io.pumphouse.files.grid.Grid;
import io.pumphouse.files.grid.Range;

/** Streams the cells of one sheet. Its dimension tag is not consulted, since writers often get it wrong. */
final class SheetGrid implements Grid {
    private final Workbook workbook;
    private final XmlPart xml;
    private final Origin origin;
    private final CellAttributes attributes = new CellAttributes();
    private final CellText text = new CellText();
    private final CellWriter writer;
    private boolean hasMore;
    private long row;

    SheetGrid(Workbook workbook, XmlPart xml, Origin origin) {
        this.workbook = workbook;
        this.xml = xml;
        this.origin = origin;
        writer = new CellWriter(text, workbook.strings(), workbook.countsFrom1904());
        hasMore = xml.nextChild("sheetData");
    }

    @Override
    public boolean fill(Cells cells) {
        writer.startBatch();
        while (hasMore && cells.rows() < Batch.TARGET_ROWS && !cells.isFull() && writer.used() < Batch.TARGET_BYTES) {
            hasMore = xml.nextChild("row");
            if (hasMore) {
                readRow(cells);
            } else {
                xml.finish();
            }
        }
        cells.setData(writer.data());
        return hasMore;
    }

    private void readRow(Cells cells) {
        attributes.read(xml);
        boolean numbered = attributes.row() != CellAttributes.ABSENT;
        row = numbered ? attributes.row() : row + 1;
        int start = writer.used();
        int column = -1;
        while (xml.nextChild("c")) {
            attributes.read(xml);
            column = attributes.column() == CellAttributes.ABSENT ? column + 1 : attributes.column();
            if (!numbered && attributes.row() != CellAttributes.ABSENT) {
                row = attributes.row();
            }
            readCell(column, cells);
            if (writer.used() - start > Cells.MOST_ROW_BYTES || column >= CellAttributes.MOST_COLUMNS) {
                throw new PumphouseException(
                        ErrorCode.LIMIT_EXCEEDED,
                        origin.at(row, null),
                        "the row is over the limit of " + (Cells.MOST_ROW_BYTES >> 20) + " MB or "
                                + CellAttributes.MOST_COLUMNS + " columns; shorten it");
            }
        }
        cells.endRow(row);
    }

    private void readCell(int column, Cells cells) {
        CellAttributes.Type type = attributes.type();
        boolean isFormula = false;
        boolean hasValue = false;
        text.clear();
        while (xml.nextChild()) {
            String name = xml.name();
            if (name.equals("v") && !hasValue) {
                hasValue = true;
                xml.readText(text);
            } else if (name.equals("is")) {
                hasValue = true;
                type = CellAttributes.Type.TEXT;
                text.clear();
                xml.readRichText(text);
            } else {
                isFormula |= name.equals("f");
                xml.skip();
            }
        }
        if (type != CellAttributes.Type.TEXT) {
            text.trim();
            hasValue = text.length() > 0;
        }
        if (hasValue || isFormula) {
            int start = writer.used();
            CellKind kind = hasValue
                    ? writer.write(type, workbook.style(attributes.style()))
                    : writer.writeError(CellWriter.NO_RESULT);
            if (kind == null || (writer.used() > start && !cells.put(column, start, writer.used(), kind))) {
                throw damagedCell(column, kind == null ? "points to a text that is missing" : "is stored twice");
            }
        }
    }

    private PumphouseException damagedCell(int column, String how) {
        return workbook.damaged("cell " + Range.letters(column) + row + " of sheet '" + origin.sheet() + "' " + how);
    }

    @Override
    public Origin origin() {
        return origin;
    }

    @Override
    public boolean countsFields() {
        return false;
    }

    @Override
    public double progress() {
        return xml.progress();
    }

    @Override
    public void close() {
        workbook.close();
    }
}

package io.pumphouse.files.xlsx;

import io.pumphouse.files.grid.Grid;
import io.pumphouse.files.parts.Archive;
import io.pumphouse.files.sheet.CellFormats;
import io.pumphouse.files.sheet.CellText;
import io.pumphouse.files.sheet.SharedStrings;
import java.io.IOException;
import java.nio.ByteBuffer;

/** The parts of an xlsb workbook. */
record BinaryParts(Archive archive) implements Workbook.Parts {
    private static final int SHARED_TEXT = 19;
    private static final int NUMBER_FORMAT = 44;
    private static final int CELL_FORMAT = 47;
    private static final int PROPERTIES = 153;
    private static final int SHEET = 156;
    private static final int CELL_FORMATS_START = 617;
    private static final int CELL_FORMATS_END = 618;

    @Override
    public void readSheets(String part, Workbook into) {
        BinaryPart records = new BinaryPart(archive.stream(part));
        for (int type = records.next(); type != BinaryPart.END; type = records.next()) {
            ByteBuffer content = records.content();
            if (type == PROPERTIES && (content.get() & 1) != 0) {
                into.countFrom1904();
            } else if (type == SHEET) {
                boolean visible = content.getInt() == 0;
                content.getInt();
                String link = records.readText();
                into.addSheet(records.readText(), visible, link);
            }
        }
    }

    @Override
    public void readFormats(String part, CellFormats into) {
        BinaryPart records = new BinaryPart(archive.stream(part));
        // Named styles, which come first, have records of the same type.
        boolean ofCells = false;
        for (int type = records.next(); type != BinaryPart.END; type = records.next()) {
            ByteBuffer content = records.content();
            if (type == NUMBER_FORMAT) {
                into.defineNumberFormat(content.getChar(), records.readText());
            } else if (type == CELL_FORMAT && ofCells) {
                into.addCellFormat(content.getInt() >>> Short.SIZE);
            } else if (type == CELL_FORMATS_START || type == CELL_FORMATS_END) {
                ofCells = type == CELL_FORMATS_START;
            }
        }
    }

    @Override
    public void readStrings(String part, SharedStrings into) throws IOException {
        BinaryPart records = new BinaryPart(archive.stream(part));
        CellText text = new CellText();
        for (int type = records.next(); type != BinaryPart.END; type = records.next()) {
            if (type == SHARED_TEXT) {
                records.content().get();
                records.readText(text);
                into.add(text);
            }
        }
    }

    @Override
    public Grid openSheet(String part, String name, Workbook workbook) {
        return new BinarySheet(archive, part, name, workbook);
    }
}

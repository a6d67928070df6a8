package io.pumphouse.files.xlsx;

import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.files.grid.Cells;
import io.pumphouse.files.grid.Range;
import io.pumphouse.files.parts.Archive;
import io.pumphouse.files.parts.XmlPart;
import io.pumphouse.files.sheet.CellWriter.Stored;
import io.pumphouse.files.sheet.NumberStyle;
import io.pumphouse.files.sheet.SharedStrings;
import io.pumphouse.files.sheet.SheetGrid;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** A sheet of an xlsx workbook. Its dimension tag is not consulted, since writers often get it wrong. */
final class XmlSheet extends SheetGrid {
    private final Archive archive;
    private final String part;
    private final XmlPart xml;
    private final SharedStrings strings;
    private final IntFunction<NumberStyle> styles;
    private final CellAttributes attributes = new CellAttributes();
    private final boolean hasCells;

    XmlSheet(Archive archive, String part, String name, Workbook workbook) {
        super(archive.file(), name, workbook.countsFrom1904());
        this.archive = archive;
        this.part = part;
        strings = workbook.strings();
        styles = workbook.styles();
        xml = archive.open(part);
        hasCells = xml.nextChild("sheetData");
    }

    @Override
    protected boolean readRow(Cells cells) {
        if (!hasCells || !xml.nextChild("row")) {
            xml.finish();
            return false;
        }
        attributes.read(xml);
        boolean numbered = attributes.row() != CellAttributes.ABSENT;
        row = numbered ? attributes.row() : row + 1;
        int column = -1;
        while (xml.nextChild("c")) {
            attributes.read(xml);
            column = attributes.column() == CellAttributes.ABSENT ? column + 1 : attributes.column();
            if (!numbered && attributes.row() != CellAttributes.ABSENT) {
                row = attributes.row();
            }
            readCell(column, cells);
        }
        return true;
    }

    private void readCell(int column, Cells cells) {
        Stored type = attributes.type();
        boolean isShared = attributes.isShared();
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
                isShared = false;
                type = Stored.TEXT;
                text.clear();
                xml.readRichText(text);
            } else {
                isFormula |= name.equals("f");
                xml.skip();
            }
        }
        if (type == Stored.TEXT && !isShared) {
            text.undoEscapes();
        } else {
            text.trim();
            hasValue = text.length() > 0;
        }
        if (!hasValue && !isFormula) {
            return;
        }
        CellKind kind = !hasValue
                ? writer.writeNoResult()
                : isShared
                        ? writer.writeShared(strings, text.wholeNumber(0))
                        : writer.write(type, styles.apply(attributes.style()));
        if (!put(cells, column, kind)) {
            throw damaged(column, "is stored twice");
        }
    }

    @Override
    public List<Range> merged() {
        List<Range> ranges = new ArrayList<>();
        XmlPart again = archive.open(part);
        if (again.nextChild("mergeCells")) {
            for (; again.nextChild("mergeCell"); again.skip()) {
                Range range = Range.parse(again.attribute("ref"));
                if (range != null) {
                    ranges.add(range);
                }
            }
        }
        again.finish();
        return ranges;
    }

    @Override
    public double progress() {
        return xml.progress();
    }
}

package io.pumphouse.files.xlsx;

import io.pumphouse.files.InputFiles;
import io.pumphouse.files.grid.Grid;
import io.pumphouse.files.parts.Archive;
import io.pumphouse.files.parts.XmlPart;
import io.pumphouse.files.sheet.CellFormats;
import io.pumphouse.files.sheet.CellText;
import io.pumphouse.files.sheet.SharedStrings;
import java.io.IOException;
import java.util.List;

/** The parts of an xlsx workbook. */
record XmlParts(Archive archive) implements Workbook.Parts {
    @Override
    public void readSheets(String part, Workbook into) {
        XmlPart xml = archive.open(part);
        if (!xml.name().equals("workbook")) {
            throw InputFiles.unsupported(archive.file(), "a Word or other Office document");
        }
        while (xml.nextChild()) {
            if (xml.name().equals("sheets")) {
                for (; xml.nextChild("sheet"); xml.skip()) {
                    String state = xml.attribute("state");
                    into.addSheet(
                            CellText.unescape(xml.attribute("name")),
                            !state.equals("hidden") && !state.equals("veryHidden"),
                            xml.attribute("id"));
                }
            } else {
                if (xml.name().equals("workbookPr") && List.of("1", "true").contains(xml.attribute("date1904"))) {
                    into.countFrom1904();
                }
                xml.skip();
            }
        }
        xml.finish();
    }

    @Override
    public void readFormats(String part, CellFormats into) {
        XmlPart xml = archive.open(part);
        while (xml.nextChild()) {
            if (xml.name().equals("numFmts")) {
                for (; xml.nextChild("numFmt"); xml.skip()) {
                    into.defineNumberFormat(formatId(xml), xml.attribute("formatCode"));
                }
            } else if (xml.name().equals("cellXfs")) {
                readCellFormats(xml, into);
            } else {
                xml.skip();
            }
        }
        xml.finish();
    }

    /** A format may be given twice, for newer programs and for older ones, and counts once. */
    private static void readCellFormats(XmlPart xml, CellFormats into) {
        while (xml.nextChild()) {
            if (!xml.name().equals("AlternateContent")) {
                if (xml.name().equals("xf")) {
                    into.addCellFormat(formatId(xml));
                }
                xml.skip();
                continue;
            }
            while (xml.nextChild("Fallback")) {
                readCellFormats(xml, into);
            }
        }
    }

    private static int formatId(XmlPart xml) {
        String id = xml.attribute("numFmtId");
        return Math.max(0, CellText.wholeNumber(id.toCharArray(), 0, id.length()));
    }

    @Override
    public void readStrings(String part, SharedStrings into) throws IOException {
        XmlPart xml = archive.open(part);
        CellText text = new CellText();
        while (xml.nextChild("si")) {
            text.clear();
            xml.readRichText(text);
            text.undoEscapes();
            into.add(text);
        }
        xml.finish();
    }

    @Override
    public Grid openSheet(String part, String name, Workbook workbook) {
        return new XmlSheet(archive, part, name, workbook);
    }
}

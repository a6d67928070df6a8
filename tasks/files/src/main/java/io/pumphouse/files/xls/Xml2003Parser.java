package io.pumphouse.files.xls;

import io.pumphouse.files.parts.XmlPart;
import io.pumphouse.files.sheet.CellText;
import io.pumphouse.files.sheet.CellWriter.Stored;
import io.pumphouse.files.sheet.NumberStyle;
import io.pumphouse.files.sheet.SheetGrid;
import io.pumphouse.files.sheet.StoredBook;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the sheets of an XML Spreadsheet. */
final class Xml2003Parser {
    // A time is stored on the day before 1900, whatever its format. LibreOffice lets its hours run past 24.
    private static final Pattern TIME_ALONE = Pattern.compile("1899-12-31T(\\d+):(\\d+):([\\d.]+)");

    private final XmlPart xml;
    private final StoredBook book;
    private final CellText text;
    private final Map<String, NumberStyle> stylesById = new HashMap<>();
    private final Map<Long, NumberStyle> columnStyles = new HashMap<>();
    private int sheet;

    Xml2003Parser(XmlPart xml, StoredBook book) {
        this.xml = xml;
        this.book = book;
        text = book.text();
    }

    void readWorkbook() throws IOException {
        while (xml.nextChild()) {
            switch (xml.name()) {
                case "ExcelWorkbook" -> {
                    for (; xml.nextChild("Date1904"); xml.skip()) {
                        book.countFrom1904();
                    }
                }
                case "Styles" -> readStyles();
                case "Worksheet" -> readSheet();
                default -> xml.skip();
            }
        }
        xml.finish();
    }

    private void readStyles() {
        while (xml.nextChild("Style")) {
            String id = xml.attribute("ID");
            NumberStyle style = stylesById.getOrDefault(xml.attribute("Parent"), NumberStyle.PLAIN);
            for (; xml.nextChild("NumberFormat"); xml.skip()) {
                style = ofFormat(xml.attribute("Format"));
            }
            stylesById.put(id, style);
        }
    }

    private static NumberStyle ofFormat(String format) {
        return switch (format) {
            case "General Date", "Long Date", "Medium Date", "Short Date" -> NumberStyle.DATE;
            case "Long Time", "Medium Time", "Short Time" -> NumberStyle.TIME;
            case "Currency", "Euro Currency", "Fixed", "Scientific", "Yes/No", "True/False" -> NumberStyle.PLAIN;
            default -> NumberStyle.ofCode(format);
        };
    }

    private void readSheet() throws IOException {
        sheet = book.addSheet(xml.attribute("Name"));
        while (xml.nextChild()) {
            if (xml.name().equals("Table")) {
                readTable();
            } else if (xml.name().equals("WorksheetOptions")) {
                while (xml.nextChild("Visible")) {
                    text.clear();
                    xml.readText(text);
                    if (text.toString().contains("Hidden")) {
                        book.hide(sheet);
                    }
                }
            } else {
                xml.skip();
            }
        }
    }

    private void readTable() throws IOException {
        columnStyles.clear();
        long column = 0;
        long row = 0;
        while (xml.nextChild()) {
            long further = xml.count("Span", 0);
            NumberStyle style = stylesById.get(xml.attribute("StyleID"));
            if (xml.name().equals("Row")) {
                row = index(row);
                readRow(row, style);
                book.endRow(sheet, row, 1);
                row += further;
                continue;
            }
            if (xml.name().equals("Column")) {
                long first = index(column);
                column = first + further;
                for (long each = first; style != null && each <= Math.min(column, SheetGrid.MOST_COLUMNS); each++) {
                    columnStyles.put(each, style);
                }
            }
            xml.skip();
        }
    }

    /** The number of this row or column, from 1: the one that it states, or else the next. */
    private long index(long previous) {
        long index = xml.count("Index", previous + 1);
        if (index <= previous) {
            throw xml.malformed();
        }
        return index;
    }

    private void readRow(long row, @Nullable NumberStyle rowStyle) throws IOException {
        long column = 0;
        while (xml.nextChild("Cell")) {
            column = index(column);
            long across = xml.count("MergeAcross", 0);
            book.merge(sheet, row, column - 1, xml.count("MergeDown", 0) + 1, across + 1);
            NumberStyle style = stylesById.getOrDefault(xml.attribute("StyleID"), rowStyle);
            readCell(column - 1, style != null ? style : columnStyles.getOrDefault(column, NumberStyle.PLAIN));
            column += across;
        }
    }

    private void readCell(long column, NumberStyle style) {
        boolean awaitsResult = !xml.attribute("Formula").isEmpty();
        while (xml.nextChild("Data")) {
            awaitsResult = false;
            Stored type = switch (xml.attribute("Type")) {
                case "Number" -> Stored.NUMBER;
                case "DateTime" -> Stored.ISO_DATE;
                case "Boolean" -> Stored.BOOLEAN;
                case "Error" -> Stored.ERROR;
                default -> Stored.TEXT;
            };
            text.clear();
            for (int depth = 1; depth > 0; ) {
                depth += xml.nextChild(text) ? 1 : -1;
            }
            if (type != Stored.TEXT) {
                text.trim();
            }
            Matcher time = type == Stored.ISO_DATE ? TIME_ALONE.matcher(text.toString()) : null;
            if (time != null && time.matches()) {
                text.clear();
                text.append(time.replaceFirst("PT$1H$2M$3S"));
                type = Stored.ISO_DURATION;
            }
            book.addCell(column, 1, type, style);
        }
        if (awaitsResult) {
            book.addNoResult(column, 1);
        }
    }
}

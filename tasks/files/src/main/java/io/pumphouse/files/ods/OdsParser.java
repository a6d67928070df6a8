package io.pumphouse.files.ods;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.parts.XmlPart;
import io.pumphouse.files.sheet.Book;
import io.pumphouse.files.sheet.CellText;
import io.pumphouse.files.sheet.CellWriter.Stored;
import io.pumphouse.files.sheet.NumberStyle;
import io.pumphouse.files.sheet.StoredBook;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the sheets of an OpenDocument spreadsheet. */
final class OdsParser {
    private static final Set<String> ROW_GROUPS = Set.of("table-header-rows", "table-rows", "table-row-group");
    // Comments, drawings and readings of ideographs lie inside a cell's paragraphs, but are no part of its text.
    private static final Set<String> ASIDES =
            Set.of("annotation", "note", "ruby-text", "frame", "custom-shape", "rect", "g", "event-listeners");
    private static final Pattern ERROR = Pattern.compile("#(N/A|NAME\\?|(NULL|DIV/0|VALUE|REF|NUM)!)|Err:\\d+");

    private final XmlPart xml;
    private final StoredBook book;
    private final CellText text;
    private final Set<String> hiddenStyles = new HashSet<>();
    private int sheet;
    private long row;

    // What the tag of the current cell says.
    private String type = "";
    private @Nullable String value;
    private boolean isFormula;
    private boolean isError;

    private OdsParser(XmlPart xml, StoredBook book) {
        this.xml = xml;
        this.book = book;
        text = book.text();
    }

    static Book parse(LocalFile file, XmlPart xml) throws IOException {
        return StoredBook.of(file, book -> {
            if (!new OdsParser(xml, book).readDocument()) {
                throw InputFiles.unsupported(file, "an OpenDocument file that is not a spreadsheet");
            }
        });
    }

    private boolean readDocument() throws IOException {
        boolean isSpreadsheet = false;
        while (xml.nextChild()) {
            if (xml.name().endsWith("styles")) {
                readStyles();
            } else if (xml.name().equals("body")) {
                while (xml.nextChild("spreadsheet")) {
                    isSpreadsheet = true;
                    while (xml.nextChild("table")) {
                        readSheet();
                    }
                }
            } else {
                xml.skip();
            }
        }
        xml.finish();
        return isSpreadsheet;
    }

    private void readStyles() {
        while (xml.nextChild("style")) {
            String name = xml.attribute("name");
            for (; xml.nextChild("table-properties"); xml.skip()) {
                if (xml.attribute("display").equals("false")) {
                    hiddenStyles.add(name);
                }
            }
        }
    }

    private void readSheet() throws IOException {
        sheet = book.addSheet(xml.attribute("name"));
        if (hiddenStyles.contains(xml.attribute("style-name"))) {
            book.hide(sheet);
        }
        row = 1;
        readRows();
    }

    private void readRows() throws IOException {
        while (xml.nextChild()) {
            if (xml.name().equals("table-row")) {
                readRow();
            } else if (ROW_GROUPS.contains(xml.name())) {
                readRows();
            } else {
                xml.skip();
            }
        }
    }

    private void readRow() throws IOException {
        long rows = Math.max(1, xml.count("number-rows-repeated", 1));
        long column = 0;
        while (xml.nextChild()) {
            if (xml.name().equals("table-cell") || xml.name().equals("covered-table-cell")) {
                long columns = Math.max(1, xml.count("number-columns-repeated", 1));
                book.merge(
                        sheet,
                        row,
                        column,
                        xml.count("number-rows-spanned", 1),
                        xml.count("number-columns-spanned", 1));
                readCell(column, columns);
                column += columns;
            } else {
                xml.skip();
            }
        }
        book.endRow(sheet, row, rows);
        row += rows;
    }

    private void readCell(long column, long repeats) {
        readAttributes();
        boolean hasParagraphs = readParagraphs();
        // Older versions store 0 for a formula that failed, and show the error only as its text.
        if (isError || (isFormula && ERROR.matcher(text.toString()).matches())) {
            if (text.length() == 0) {
                text.append("#ERROR");
            }
            book.addCell(column, repeats, Stored.ERROR, NumberStyle.PLAIN);
        } else if (value != null) {
            text.clear();
            text.append(stored() == Stored.TEXT ? value : value.strip());
            book.addCell(column, repeats, stored(), NumberStyle.PLAIN);
        } else if (isFormula && !hasParagraphs && !type.equals("string")) {
            book.addNoResult(column, repeats);
        } else {
            book.addCell(column, repeats, Stored.TEXT, NumberStyle.PLAIN);
        }
    }

    private void readAttributes() {
        type = "";
        isFormula = false;
        isError = false;
        for (int index = 0; index < xml.attributeCount(); index++) {
            String name = xml.attributeName(index);
            isFormula |= name.equals("formula");
            if (name.equals("value-type")) {
                // LibreOffice adds a second attribute of this name, which alone can say "error".
                String stated = xml.attributeValue(index);
                isError |= stated.equals("error");
                type = type.isEmpty() ? stated : type;
            }
        }
        String holder = switch (stored()) {
            case NUMBER -> "value";
            case BOOLEAN -> "boolean-value";
            case ISO_DATE -> "date-value";
            case ISO_DURATION -> "time-value";
            case TEXT, ERROR -> "string-value";
        };
        String found = xml.attribute(holder);
        value = found.isEmpty() ? null : found;
    }

    private Stored stored() {
        return switch (type) {
            case "float", "percentage", "currency" -> Stored.NUMBER;
            case "boolean" -> Stored.BOOLEAN;
            case "date" -> Stored.ISO_DATE;
            case "time" -> Stored.ISO_DURATION;
            default -> Stored.TEXT;
        };
    }

    private boolean readParagraphs() {
        text.clear();
        boolean any = false;
        while (xml.nextChild()) {
            if (xml.name().equals("p") || xml.name().equals("h")) {
                if (any) {
                    text.append('\n');
                }
                any = true;
                readText();
            } else {
                xml.skip();
            }
        }
        return any;
    }

    private void readText() {
        while (xml.nextChild(text)) {
            String name = xml.name();
            if (name.equals("s")) {
                for (long spaces = xml.count("c", 1); spaces > 0; spaces--) {
                    text.append(' ');
                }
            } else if (name.equals("tab") || name.equals("line-break")) {
                text.append(name.equals("tab") ? '\t' : '\n');
            }
            if (ASIDES.contains(name)) {
                xml.skip();
            } else {
                readText();
            }
        }
    }
}

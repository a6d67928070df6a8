package io.pumphouse.files.xlsx;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.grid.Cells;
import io.pumphouse.files.grid.Grid;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An open workbook: its list of sheets, and the texts and styles that they share. */
final class Workbook {
    private final Archive archive;
    private final LocalFile file;
    private final List<Sheet> sheets = new ArrayList<>();
    private final SharedStrings strings = new SharedStrings();
    private NumberStyle[] styles = {};
    private boolean countsFrom1904;

    private record Sheet(String name, boolean visible, String part) {}

    private Workbook(LocalFile file) {
        this.file = file;
        archive = new Archive(file);
    }

    /** The sheet of this name or position or, given null, the only one with data. Closing it closes the workbook. */
    static Grid openSheet(LocalFile file, @Nullable String wanted) {
        Workbook workbook = new Workbook(file);
        try {
            workbook.load();
            return workbook.open(wanted == null ? workbook.onlySheet() : workbook.find(wanted));
        } catch (RuntimeException e) {
            workbook.close();
            throw e;
        }
    }

    private void load() {
        String main = "xl/workbook.xml";
        for (Archive.Link link : archive.links("")) {
            main = link.type().equals("officeDocument") ? link.part() : main;
        }
        if (main.endsWith(".bin")) {
            throw InputFiles.unsupported(file, "a binary Excel workbook (.xlsb)");
        }
        XmlPart xml = archive.has(main) ? archive.open(main) : null;
        if (xml == null || !xml.name().equals("workbook")) {
            throw InputFiles.unsupported(
                    file, xml == null ? "a zip archive that is not a workbook" : "a Word or other Office document");
        }
        Map<String, String> partsById = new HashMap<>();
        for (Archive.Link link : archive.links(main)) {
            partsById.put(link.id(), link.part());
            if (link.type().equals("styles")) {
                styles = NumberStyle.readAll(archive.open(link.part()));
            } else if (link.type().equals("sharedStrings") && archive.has(link.part())) {
                loadStrings(link.part());
            }
        }
        readSheets(xml, partsById);
    }

    private void loadStrings(String part) {
        try {
            strings.load(archive.open(part), file);
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
    }

    private void readSheets(XmlPart xml, Map<String, String> partsById) {
        while (xml.nextChild()) {
            if (xml.name().equals("sheets")) {
                for (; xml.nextChild("sheet"); xml.skip()) {
                    String state = xml.attribute("state");
                    sheets.add(new Sheet(
                            CellText.unescape(xml.attribute("name")),
                            !state.equals("hidden") && !state.equals("veryHidden"),
                            partsById.getOrDefault(xml.attribute("id"), "")));
                }
            } else {
                countsFrom1904 |=
                        xml.name().equals("workbookPr") && List.of("1", "true").contains(xml.attribute("date1904"));
                xml.skip();
            }
        }
        xml.finish();
        if (sheets.isEmpty()) {
            throw damaged("it has no sheets");
        }
    }

    private Sheet onlySheet() {
        List<Sheet> candidates = new ArrayList<>();
        for (Sheet sheet : sheets) {
            if (sheet.visible() && (sheets.size() == 1 || holdsData(sheet))) {
                candidates.add(sheet);
            }
        }
        if (candidates.isEmpty()) {
            throw InputFiles.failure(
                    ErrorCode.EMPTY_INPUT,
                    file,
                    "no visible sheet holds data; send it again, or set 'sheet' to a hidden one of " + list(sheets));
        }
        if (candidates.size() > 1) {
            throw InputFiles.failure(
                    ErrorCode.AMBIGUOUS_LAYOUT,
                    file,
                    "several sheets hold data; set 'sheet' to one of " + list(candidates));
        }
        return candidates.get(0);
    }

    private boolean holdsData(Sheet sheet) {
        Cells cells = new Cells();
        open(sheet).fill(cells);
        return cells.rows() > 0;
    }

    /** A name comes before a position, since sheets are often named for years or months. */
    private Sheet find(String wanted) {
        Sheet alike = null;
        for (Sheet sheet : sheets) {
            if (sheet.name().equals(wanted)) {
                return sheet;
            }
            alike = alike == null && sheet.name().strip().equalsIgnoreCase(wanted.strip()) ? sheet : alike;
        }
        if (alike != null) {
            return alike;
        }
        int position = CellText.wholeNumber(wanted.toCharArray(), 0, wanted.length());
        if (position >= 1 && position <= sheets.size()) {
            return sheets.get(position - 1);
        }
        throw InputFiles.failure(
                ErrorCode.UNKNOWN_SHEET,
                file,
                "there is no sheet " + RowErrors.quote(wanted) + "; set 'sheet' to one of " + list(sheets));
    }

    private static String list(List<Sheet> sheets) {
        return Names.list(
                sheets.stream().map(sheet -> RowErrors.quote(sheet.name())).toList());
    }

    private SheetGrid open(Sheet sheet) {
        return new SheetGrid(this, archive.open(sheet.part()), new Origin(file.name(), sheet.name()));
    }

    SharedStrings strings() {
        return strings;
    }

    NumberStyle style(int index) {
        return index >= 0 && index < styles.length ? styles[index] : NumberStyle.PLAIN;
    }

    boolean countsFrom1904() {
        return countsFrom1904;
    }

    PumphouseException damaged(String how) {
        return archive.damaged(how);
    }

    void close() {
        try (archive) {
            strings.close();
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
    }
}

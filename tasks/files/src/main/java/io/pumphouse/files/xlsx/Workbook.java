package io.pumphouse.files.xlsx;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.grid.Grid;
import io.pumphouse.files.parts.Archive;
import io.pumphouse.files.sheet.Book;
import io.pumphouse.files.sheet.CellFormats;
import io.pumphouse.files.sheet.NumberStyle;
import io.pumphouse.files.sheet.SharedStrings;
import java.io.Closeable;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** An open workbook in a zip archive: its sheets, and the texts and styles that they share. */
public final class Workbook implements Book {
    /** How the parts are spelt: in XML, or in the records of an xlsb file. */
    interface Parts {
        void readSheets(String part, Workbook into);

        void readFormats(String part, CellFormats into);

        void readStrings(String part, SharedStrings into) throws IOException;

        Grid openSheet(String part, String name, Workbook workbook);
    }

    private final Archive archive;
    private final Parts parts;
    private final Map<String, String> partsById = new HashMap<>();
    private final List<Sheet> sheets = new ArrayList<>();
    private final List<String> sheetParts = new ArrayList<>();
    private final SharedStrings strings = new SharedStrings();
    private final CellFormats formats = new CellFormats();
    private boolean countsFrom1904;

    private Workbook(Archive archive, Parts parts) {
        this.archive = archive;
        this.parts = parts;
    }

    public static Book open(LocalFile file, @Nullable String password) throws IOException {
        Archive archive = Archive.unlock(file, password);
        Closeable opened = archive::close;
        try {
            String main = archive.has("xl/workbook.bin") ? "xl/workbook.bin" : "xl/workbook.xml";
            for (Archive.Link link : archive.links("")) {
                main = link.type().equals("officeDocument") ? link.part() : main;
            }
            if (!archive.has(main)) {
                throw InputFiles.unsupported(file, "a zip archive that is not a workbook");
            }
            Workbook workbook =
                    new Workbook(archive, main.endsWith(".bin") ? new BinaryParts(archive) : new XmlParts(archive));
            opened = workbook;
            workbook.load(main);
            return workbook;
        } catch (IOException | RuntimeException e) {
            opened.close();
            throw e;
        }
    }

    private void load(String main) throws IOException {
        List<Archive.Link> links = archive.links(main);
        links.forEach(link -> partsById.put(link.id(), link.part()));
        try {
            parts.readSheets(main, this);
            for (Archive.Link link : links) {
                if (link.type().equals("styles")) {
                    parts.readFormats(link.part(), formats);
                } else if (link.type().equals("sharedStrings") && archive.has(link.part())) {
                    parts.readStrings(link.part(), strings);
                }
            }
        } catch (IndexOutOfBoundsException | BufferUnderflowException e) {
            throw archive.damaged("a record is cut short");
        }
        strings.finish();
    }

    void addSheet(String name, boolean visible, String linkId) {
        sheets.add(new Sheet(sheets.size(), name, visible));
        sheetParts.add(partsById.getOrDefault(linkId, ""));
    }

    void countFrom1904() {
        countsFrom1904 = true;
    }

    boolean countsFrom1904() {
        return countsFrom1904;
    }

    SharedStrings strings() {
        return strings;
    }

    IntFunction<NumberStyle> styles() {
        return formats.styles();
    }

    @Override
    public List<Sheet> sheets() {
        return sheets;
    }

    @Override
    public Grid open(Sheet sheet) {
        return parts.openSheet(sheetParts.get(sheet.position()), sheet.name(), this);
    }

    @Override
    public void close() throws IOException {
        try (archive) {
            strings.close();
        }
    }
}

package io.pumphouse.files.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A workbook made from raw XML, to hold what no well-behaved writer would. */
public final class TestWorkbook {
    private final Map<String, String> parts = new LinkedHashMap<>();
    private final StringBuilder sheets = new StringBuilder();
    private final StringBuilder links = new StringBuilder();
    private String properties = "";

    public TestWorkbook sheet(String name, String rows) {
        return sheet(
                name, "visible", "<worksheet><dimension ref='A1'/><sheetData>" + rows + "</sheetData></worksheet>");
    }

    public TestWorkbook sheet(String name, String state, String xml) {
        String id = "sheet" + parts.size();
        sheets.append("<sheet name='%s' state='%s' r:id='%s'/>".formatted(name, state, id));
        return part(id, "worksheet", xml);
    }

    TestWorkbook strings(String items) {
        return part("strings", "sharedStrings", "<sst>" + items + "</sst>");
    }

    /** Makes this the format of style 1. */
    TestWorkbook format(String code) {
        return part(
                "styles",
                "styles",
                "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='" + code
                        + "'/></numFmts><cellXfs><xf numFmtId='0'/><xf numFmtId='164'/></cellXfs></styleSheet>");
    }

    TestWorkbook from1904(boolean from1904) {
        properties = "<workbookPr date1904='" + from1904 + "'/>";
        return this;
    }

    private TestWorkbook part(String id, String type, String xml) {
        links.append("<Relationship Id='%s' Type='urn:x/%s' Target='%s.xml'/>".formatted(id, type, id));
        parts.put("xl/" + id + ".xml", xml);
        return this;
    }

    public Path save(Path folder) throws IOException {
        parts.put(
                "xl/workbook.xml",
                "<workbook xmlns:r='urn:r'>" + properties + "<sheets>" + sheets + "</sheets></workbook>");
        parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
        return zip(folder, parts, Deflater.BEST_SPEED);
    }

    public static Path zip(Path folder, Map<String, String> entries, int level) throws IOException {
        Path file = Files.createTempFile(folder, "book", ".xlsx");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            zip.setLevel(level);
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().getBytes(UTF_8));
            }
        }
        return file;
    }

    /** Saves it so that its XML can be found, and changed, among the file's bytes. */
    Path saveUncompressed(Path folder) throws IOException {
        save(folder);
        return zip(folder, parts, Deflater.NO_COMPRESSION);
    }

    /** A row of texts with no addresses; an empty text is an empty cell. */
    public static String row(String... texts) {
        return Stream.of(texts)
                .map(text -> "<c t='inlineStr'><is><t>" + text + "</t></is></c>")
                .collect(Collectors.joining("", "<row>", "</row>"));
    }
}

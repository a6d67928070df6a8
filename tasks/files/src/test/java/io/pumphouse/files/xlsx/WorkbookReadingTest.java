package io.pumphouse.files.xlsx;

import static io.pumphouse.files.Contents.assertFails;
import static io.pumphouse.files.xlsx.TestWorkbook.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.files.Contents;
import io.pumphouse.files.parts.PartStream;
import io.pumphouse.files.sheet.CellText;
import io.pumphouse.files.sheet.SpillBuffer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbookReadingTest {
    @TempDir
    Path folder;

    private Contents read(String rows, Object... settings) throws IOException {
        return Contents.read(new TestWorkbook().sheet("S", rows).save(folder), settings);
    }

    @Test
    void findsATableBelowATitleAndReadsPastEmptyRows() throws IOException {
        Path file = folder.resolve("expenses.xlsx");
        try (OutputStream output = Files.newOutputStream(file);
                var book = new org.dhatim.fastexcel.Workbook(output, "Pumphouse", "1.0")) {
            Worksheet sheet = book.newWorksheet("March");
            sheet.value(0, 0, "Expenses");
            sheet.value(3, 1, "day");
            sheet.value(3, 2, "net");
            for (int row : new int[] {4, 7}) {
                sheet.value(row, 1, LocalDate.of(2024, 3, row));
                sheet.style(row, 1).format("dd/mm/yyyy").set();
                sheet.value(row, 2, row + 0.5);
            }
        }
        for (Contents contents : List.of(
                Contents.read(file), Contents.read(file, "headerRow", 4), Contents.read(file, "range", "b4:C"))) {
            assertThat(contents.table()).isEqualTo("[day, net] [2024-03-04, 4.5] [2024-03-07, 7.5]");
            assertThat(contents.numbers()).containsExactly(5L, 8L);
            assertThat(contents.batches().get(0).origin().sheet()).isEqualTo("March");
        }
        assertThat(Contents.read(file, "range", "C4:C5").table()).isEqualTo("[net] [4.5]");
        assertFails(() -> Contents.read(file, "range", "C4"), ErrorCode.BAD_SETTING, "A4:M14");
        assertFails(() -> Contents.read(file, "skipLines", 3), ErrorCode.BAD_SETTING, "'headerRow'");
    }

    @Test
    void anAbsentCellDoesNotShiftTheRest() throws IOException {
        String sparse = "<row r='2'><c r='A2' t='str'><v>x</v></c><c r='C2' t='str'><v>z</v></c></row>";
        assertThat(read(row("a", "b", "c") + sparse).table()).isEqualTo("[a, b, c] [x, null, z]");
    }

    @Test
    void aValueBesideTheTableIsNeverDropped() throws IOException {
        assertThat(read(row("a", "b") + row("1", "2", "note")).table()).isEqualTo("[a, b, column3] [1, 2, note]");

        String late = row("a", "b") + row("1", "2").repeat(3000) + row("3", "4", "", "note");
        Contents contents = read(late);
        assertThat(contents.problems()).singleElement().asString().contains("cell D3002 holds 'note'");
        assertThat(contents.rejects().get(0).values()).containsExactly("3", "4", "note");
        assertThat(read(late, "header", false).rows()).last().isEqualTo(Arrays.asList("3", "4", null, "note"));
    }

    @Test
    void asksWhichOfSeveralSheets() throws IOException {
        Path file = new TestWorkbook()
                .sheet("North ", row("n"))
                .sheet("Empty", "")
                .sheet("2024", row("y"))
                .save(folder);
        assertFails(() -> Contents.read(file), ErrorCode.AMBIGUOUS_LAYOUT, "'sheet'", "'North ', '2024'");
        assertFails(() -> Contents.read(file, "sheet", "South"), ErrorCode.UNKNOWN_SHEET, "'North ', 'Empty', '2024'");
        assertFails(() -> Contents.read(file, "sheet", "Empty"), ErrorCode.EMPTY_INPUT, "sheet 'Empty'");
        assertThat(Contents.read(file, "sheet", "north").columns()).containsExactly("n");
        assertThat(Contents.read(file, "sheet", "2024").columns()).containsExactly("y");
        assertThat(Contents.read(file, "sheet", "3").columns()).containsExactly("y");
    }

    @Test
    void passesOverHiddenEmptyAndChartSheets() throws IOException {
        Path file = new TestWorkbook()
                .sheet("Lists", "hidden", "<worksheet><sheetData>" + row("h") + "</sheetData></worksheet>")
                .sheet("Chart", "visible", "<chartsheet/>")
                .sheet("Styled", "<row><c s='1'/></row>")
                .sheet("Data", row("d"))
                .save(folder);
        assertThat(Contents.read(file).columns()).containsExactly("d");
    }

    @Test
    void readsAVeryCompressibleWorkbookAndReportsProgress() throws IOException {
        Path file = new TestWorkbook()
                .sheet("S", row("a") + "<row><c><v>1</v></c></row>".repeat(200_000))
                .save(folder);
        RowReader reader = Contents.open(file);
        assertThat(reader.progress()).isBetween(0.001, 0.1);
        assertThat(Contents.of(reader).numbers()).last().isEqualTo(200_001L);
        assertThat(reader.progress()).isEqualTo(1);

        System.setProperty(PartStream.LIMIT_PROPERTY, "2");
        try {
            assertFails(() -> Contents.read(file), ErrorCode.LIMIT_EXCEEDED, PartStream.LIMIT_PROPERTY);
        } finally {
            System.clearProperty(PartStream.LIMIT_PROPERTY);
        }
    }

    @Test
    void readsMoreSharedTextThanItKeepsInTheHeap() throws IOException {
        String padding = "é".repeat(5000);
        int count = SpillBuffer.MOST_IN_HEAP / 10_000 + 100;
        Path file = new TestWorkbook()
                .strings(IntStream.range(0, count)
                        .mapToObj(i -> "<si><t>" + i + padding + "</t></si>")
                        .collect(Collectors.joining()))
                .sheet("S", "<row><c t='s'><v>" + (count - 1) + "</v></c><c t='s'><v>7</v></c></row>")
                .save(folder);
        assertThat(Contents.read(file).columns()).containsExactly((count - 1) + padding, 7 + padding);
    }

    @ParameterizedTest
    @ValueSource(ints = {CellText.MOST_CHARACTERS + 1, 20_000_000})
    void refusesAnOversizedCell(int characters) {
        assertFails(() -> read(row("x".repeat(characters))), ErrorCode.LIMIT_EXCEEDED, "1000000 characters");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<row><c t='s'><v>9</v></c></row>",
                "<row><c r='A1'><v>1</v></c><c r='A1'><v>2</v></c></row>",
                "<row><c r='ZZZZ1'><v>1</v></c></row>",
                "<row><c><v>1</c></row>",
                "<row><c t='str'><v>&unknown;</v></c></row>"
            })
    void refusesADamagedSheet(String rows) {
        assertFails(() -> read(rows), ErrorCode.UNREADABLE_FILE, "damaged");
    }

    @Test
    void neverReadsAnOutsideEntity() throws IOException {
        Path other = Files.writeString(folder.resolve("other.txt"), "private");
        String xml = "<!DOCTYPE worksheet [<!ENTITY x SYSTEM '" + other.toUri() + "'>]><worksheet><sheetData>"
                + row("&x;") + "</sheetData></worksheet>";
        Path file = new TestWorkbook().sheet("S", "visible", xml).save(folder);
        assertFails(() -> Contents.read(file), ErrorCode.UNREADABLE_FILE, "damaged");
    }

    @Test
    void refusesACutOrAlteredFile() throws IOException {
        Path file = new TestWorkbook().sheet("S", row("net") + row("1000")).saveUncompressed(folder);
        String bytes = Files.readString(file, ISO_8859_1);
        Path altered = Files.writeString(folder.resolve("altered.xlsx"), bytes.replace(">1000<", ">9000<"), ISO_8859_1);
        Path cut = Files.writeString(folder.resolve("cut.xlsx"), bytes.substring(0, bytes.length() - 30), ISO_8859_1);

        assertFails(() -> Contents.read(altered), ErrorCode.UNREADABLE_FILE, "damaged");
        assertFails(() -> Contents.read(cut), ErrorCode.UNREADABLE_FILE, "cut short");
    }
}

package io.pumphouse.files.grid;

import static io.pumphouse.files.Contents.assertFails;
import static io.pumphouse.files.xlsx.TestWorkbook.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.convert.CellTypes;
import io.pumphouse.api.format.Shaping;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.settings.Name;
import io.pumphouse.files.Contents;
import io.pumphouse.files.xlsx.TestWorkbook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShapingTest {
    private static final Shaping.Footer TOTAL = new Shaping.Footer(null, "total");

    @TempDir
    Path folder;

    private Path text(String lines) throws IOException {
        return Files.writeString(folder.resolve("in.csv"), lines.replace(" / ", "\n") + "\n");
    }

    private Path sheet(String rows, String... merged) throws IOException {
        String ranges = Stream.of(merged)
                .map(range -> "<mergeCell ref='" + range + "'/>")
                .collect(Collectors.joining());
        return new TestWorkbook()
                .sheet(
                        "S",
                        "visible",
                        "<worksheet><sheetData>" + rows + "</sheetData><mergeCells>" + ranges
                                + "</mergeCells></worksheet>")
                .save(folder);
    }

    private static Name name(String text) {
        return new Name(text, Location.named("test"));
    }

    private static List<List<String>> footer(RowReader reader) {
        List<List<String>> rows = new ArrayList<>();
        reader.drainSideOutputs((output, batch) ->
                IntStream.range(0, batch.size()).mapToObj(batch::texts).forEach(rows::add));
        return rows;
    }

    @Test
    void severalSheetsAreMatchedByHeadingAndTypedTogether() throws IOException {
        Path file = new TestWorkbook()
                .sheet("Q1", row("id", "net") + row("1", "5") + row("Total", "5"))
                .sheet("Q2", "")
                .sheet("q3 ", row("Sales") + row("") + row("NET", " Id") + row("2.5", "2") + row("Total"))
                .sheet("Notes", row("id"))
                .save(folder);
        RowReader reader = Contents.open(file, "sheets", "Q?", "footer", TOTAL);
        Contents contents = Contents.of(reader);

        assertThat(contents.table()).isEqualTo("[id, net] [1, 5] [2, 2.5]");
        assertThat(footer(reader)).hasToString("[[Total, 5], [null, Total]]");
        assertThat(contents.batches())
                .extracting(batch -> batch.origin().sheet())
                .containsExactly("Q1", "q3 ");
        assertThat(CellTypes.infer(
                        List.of((CellVector) contents.batches().get(0).vector(1))))
                .containsExactly(DataType.DECIMAL);
        assertFails(
                () -> Contents.read(file, "sheets", "*"), ErrorCode.MISSING_COLUMN, "'Notes' lacks the column 'net'");
        assertFails(() -> Contents.read(file, "sheets", "H*"), ErrorCode.UNKNOWN_SHEET, "'Q1'");
    }

    @Test
    void aSingleCellBecomesAColumn() throws IOException {
        Path file = text("Expenses, / Period:,2024-03 /  / item,net / tea,1 / cake,2");
        Map<Name, String> period = Map.of(name("period"), "b2");
        String table = "[item, net, period] [tea, 1, 2024-03] [cake, 2, 2024-03]";

        assertThat(Contents.read(file, "cells", period, "expected", "period net")
                        .table())
                .isEqualTo(table);
        assertThat(Contents.read(file, "cells", period, "headerRow", 4).table()).isEqualTo(table);
        assertFails(
                () -> Contents.read(file, "cells", Map.of(name("p"), "B1")),
                ErrorCode.MISSING_VALUE,
                "cell B1 is empty");
        assertFails(() -> Contents.read(file, "cells", Map.of(name("p"), "B")), ErrorCode.BAD_SETTING, "as in B2");
        assertFails(() -> Contents.read(file, "cells", Map.of(name("Net"), "B2")), ErrorCode.AMBIGUOUS_COLUMN, "'Net'");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2044, 2045, 2046, 2047, 2048, 5000})
    void aFooterIsFoundWhereverABatchEnds(int rows) throws IOException {
        Path file = sheet(
                row("item", "net") + row("tea", "1").repeat(rows) + row("Total", "9") + row("Checked") + row(" "));
        for (Shaping.Footer footer : List.of(TOTAL, new Shaping.Footer(2, null))) {
            RowReader reader = Contents.open(file, "footer", footer);
            assertThat(Contents.of(reader).rows()).hasSize(rows);
            assertThat(footer(reader)).hasToString("[[Total, 9], [Checked, null]]");
        }
    }

    @Test
    void aFooterNeverTakesDataWithIt() throws IOException {
        assertThat(Contents.read(text("firm,net / Totally,1 / TOTAL: 1 row"), "footer", TOTAL)
                        .table())
                .isEqualTo("[firm, net] [Totally, 1]");
        assertFails(
                () -> Contents.read(text("firm,net / Total Wine,1 / Acme,2 / Total,3"), "footer", TOTAL),
                ErrorCode.AMBIGUOUS_LAYOUT,
                "row 2",
                "row 3");
        assertFails(
                () -> Contents.read(text("firm,net / Acme,2 / Sum,2"), "footer", TOTAL),
                ErrorCode.MISSING_VALUE,
                "'total'");
        assertFails(
                () -> Contents.read(text("firm,net / Acme,2"), "footer", new Shaping.Footer(2, null)),
                ErrorCode.MISSING_VALUE,
                "2 rows");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Sales / ", "Sales,,,, / ,,,, / ", "Sales / Year:,2024 /  / "})
    void anUpperHeadingStandsOverItsGroup(String title) throws IOException {
        Path file = text(title + "Region,Q1,,Q2, / ,Net,Tax,Net,Tax / North,1,2,3,4 / South,5,6,7,8");

        assertThat(Contents.read(file, "headerRows", 2).table())
                .isEqualTo("[Region, Q1 Net, Q1 Tax, Q2 Net, Q2 Tax] [North, 1, 2, 3, 4] [South, 5, 6, 7, 8]");
    }

    @Test
    void mergedRangesShapeTheHeaderAndFillTheRows() throws IOException {
        Path file = sheet(
                row("Sales")
                        + row("")
                        + row("Region", "Q1", "", "")
                        + row("", "Net", "Tax", "Note")
                        + row("North", "1", "2")
                        + row("", "3", "4").repeat(3000)
                        + row("", "5", "6"),
                "A1:D1",
                "A3:A4",
                "B3:C3",
                "A5:A3005");
        Contents contents = Contents.read(file, "headerRows", 2, "fillMerged", true);

        assertThat(contents.columns()).containsExactly("Region", "Q1 Net", "Q1 Tax", "Note");
        assertThat(contents.rows().subList(3000, 3002)).hasToString("[[North, 3, 4, null], [null, 5, 6, null]]");
    }

    @Test
    void aHeaderThatCouldStartInTwoPlacesIsAskedFor() throws IOException {
        Path file = text("Sales, / item,net / tea,1 / cake,2");
        assertFails(() -> Contents.read(file, "headerRows", 2), ErrorCode.AMBIGUOUS_LAYOUT, "'headerRow'");
        assertThat(Contents.read(file, "headerRows", 2, "headerRow", 1).columns())
                .containsExactly("Sales item", "Sales net");
    }

    @Test
    void fillingDownStopsAtARejectedRow() throws IOException {
        Path file = text("region,net / North,1 / ,2 / South,3,oops / ,4 / East,5" + " / ,6".repeat(9000));
        Contents contents = Contents.read(file, "fillDown", List.of(name("Region")));

        assertThat(contents.table())
                .startsWith("[region, net] [North, 1] [North, 2] [null, 4] [East, 5]")
                .endsWith("[East, 6]");
        assertThat(contents.problems()).hasSize(1);
    }

    @Test
    void aShortRowIsPaddedIfSoDeclaredButALongOneNever() throws IOException {
        Contents contents = Contents.read(text("a,b,c / 1,2 / 3,4,5 / 6,7,8,9 / 1,2,3"), "padRows", true);

        assertThat(contents.table()).isEqualTo("[a, b, c] [1, 2, null] [3, 4, 5] [1, 2, 3]");
        assertThat(contents.problems()).singleElement().asString().contains("row 4");
    }
}

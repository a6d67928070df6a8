package io.pumphouse.files.xlsx;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.files.Contents;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CellValuesTest {
    @TempDir
    Path folder;

    private void assertCell(TestWorkbook book, String cell, String text, CellKind kind) throws IOException {
        Contents contents =
                Contents.read(book.sheet("S", "<row>" + cell + "</row>").save(folder), "header", false);
        assertThat(contents.rows()).containsExactly(List.of(text));
        assertThat(((CellVector) contents.batches().get(0).vector(0)).kind(0)).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            General              | 0.30000000000000004 | false | 0.3                     | NUMBER
            0.0E+00              | 4.40012345678E11    | false | 440012345678            | NUMBER
            General              | 9007199254740993    | false | 9007199254740993        | NUMBER
            General              | 99.999999999999986  | false | 100                     | NUMBER
            General              | -0.0                | false | 0                       | NUMBER
            General              | 1E-20               | false | 0.00000000000000000001  | NUMBER
            0.0 "days"           | 3                   | false | 3                       | NUMBER
            [Red]#,##0 [$USD]    | 3                   | false | 3                       | NUMBER
            yyyy-mm-dd           | 43830               | false | 2019-12-31              | TEMPORAL
            yyyy-mm-dd           | 43830               | true  | 2024-01-01              | TEMPORAL
            yyyy-mm-dd           | 0                   | true  | 1904-01-01              | TEMPORAL
            [$-409]mmmm          | 59                  | false | 1900-02-28              | TEMPORAL
            d/m/yy               | 61                  | false | 1900-03-01              | TEMPORAL
            d/m/yy               | 60                  | false | #1900-02-29 (a day that only Excel has) | ERROR
            d/m/yy               | -1                  | false | -1                      | NUMBER
            d/m/yy               | 20240131            | false | 20240131                | NUMBER
            d/m/yy h:mm          | 43830.999999999993  | false | 2020-01-01              | TEMPORAL
            d/m/yy h:mm:ss.000   | 43830.500001423611  | false | 2019-12-31T12:00:00.123 | TEMPORAL
            h:mm AM/PM           | 0.47916666666666663 | false | 11:30:00                | TEMPORAL
            mm:ss.0              | 0.5                 | true  | 12:00:00                | TEMPORAL
            [h]:mm               | 1.5208333333333333  | false | 36:30:00                | TEXT
            [mm]:ss              | -5                  | true  | -120:00:00              | TEXT
            """)
    void spellsANumberAsItsFormatMeansIt(String format, String stored, boolean from1904, String text, CellKind kind)
            throws IOException {
        assertCell(
                new TestWorkbook().format(format).from1904(from1904), "<c s='1'><v>" + stored + "</v></c>", text, kind);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <c><f>B2*2</f><v>14</v></c>                                            | 14         | NUMBER
            <c t='e'><f>1/0</f><v>#DIV/0!</v></c>                                  | #DIV/0!    | ERROR
            <c t='b'><v>0</v></c>                                                  | false      | BOOLEAN
            <c t='d'><v>2024-01-31T00:00:00.000Z</v></c>                           | 2024-01-31 | TEMPORAL
            <c t='str'><v>007</v></c>                                              | 007        | TEXT
            <c t='str'><v>_x0041_ _x005F_x0041_ _xD83D__xDE00_ &amp;<![CDATA[<]]></v></c> | A _x0041_ 😀 &< | TEXT
            <c t='inlineStr'><is><r><t>a</t></r><r><t>b</t></r><rPh><t>c</t></rPh></is></c> | ab  | TEXT
            """)
    void readsEachKindOfCell(String cell, String text, CellKind kind) throws IOException {
        assertCell(new TestWorkbook(), cell, text, kind);
    }

    @ParameterizedTest
    @ValueSource(strings = {"<c><f>B2*2</f></c>", "<c><f>B2*2</f><v/></c>"})
    void aFormulaWithNoResultIsAnError(String cell) throws IOException {
        assertCell(new TestWorkbook(), cell, "#NO RESULT (a formula that was never calculated)", CellKind.ERROR);
    }

    @Test
    void roundsAnyDoubleAsExactArithmeticDoes() throws IOException {
        Random random = new Random(3);
        StringBuilder rows = new StringBuilder();
        List<List<String>> expected = new ArrayList<>();
        for (int i = 0; i < 20_000; i++) {
            double number = random.nextGaussian()
                    * Math.pow(10, random.nextInt(i % 10 == 0 ? 600 : 20) - (i % 10 == 0 ? 300 : 8));
            String stored =
                    i % 2 == 0 ? Double.toString(number) : String.format(Locale.ROOT, "%.16E", new BigDecimal(number));
            rows.append("<row><c><v>").append(stored).append("</v></c></row>");
            BigDecimal rounded = new BigDecimal(number).round(new MathContext(15, RoundingMode.HALF_EVEN));
            expected.add(List.of(rounded.stripTrailingZeros().toPlainString()));
        }
        Path file = new TestWorkbook().sheet("S", rows.toString()).save(folder);
        assertThat(Contents.read(file, "header", false).rows()).isEqualTo(expected);
    }
}

package io.pumphouse.files.ods;

import static io.pumphouse.files.Contents.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.files.Contents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OdsTest {
    private static final String X = "<t:table-cell %s><p>x</p></t:table-cell>";

    @TempDir
    Path folder;

    private Contents read(String prolog, String rows) throws IOException {
        String xml = prolog
                + "<o:document xmlns:o='urn:oasis:names:tc:opendocument:xmlns:office:1.0' xmlns:t='urn:t'><o:body>"
                + "<o:spreadsheet><t:table t:name='S'>" + rows + "</t:table></o:spreadsheet></o:body></o:document>";
        return Contents.read(Files.writeString(folder.resolve("flat.fods"), xml), "header", false);
    }

    private static String row(long repeats, String cells) {
        return "<t:table-row t:number-rows-repeated='" + repeats + "'>" + cells + "</t:table-row>";
    }

    @Test
    void repeatsCostNothingWhereTheyAreEmpty() throws IOException {
        String empty = "<t:table-cell t:number-columns-repeated='2000000000'/>";
        Contents contents = read(
                "",
                row(1_000_000, empty)
                        + "<t:table-row-group>" + row(2, X.formatted("t:number-columns-repeated='2'") + empty)
                        + "</t:table-row-group>"
                        + row(2_000_000_000, empty));

        assertThat(contents.table()).endsWith("[x, x] [x, x]");
        assertThat(contents.numbers()).containsExactly(1_000_001L, 1_000_002L);
    }

    @Test
    void repeatsThatWouldBlowUpAreRefused() {
        String wide = X.formatted("t:number-columns-repeated='16384'");
        assertFails(() -> read("", row(1_000_000, wide)), ErrorCode.LIMIT_EXCEEDED, "unpacks to");
        assertFails(() -> read("", row(1, wide + wide)), ErrorCode.LIMIT_EXCEEDED, "16384 columns");
        assertFails(() -> read("", row(20_000_000, X.formatted(""))), ErrorCode.LIMIT_EXCEEDED, "rows");
        assertFails(
                () -> read("", row(1, "<t:table-cell><p><s c='2000000000'/></p></t:table-cell>")),
                ErrorCode.LIMIT_EXCEEDED,
                "characters");
        assertFails(() -> read("", "<t:table-row-group>".repeat(100_000)), ErrorCode.UNREADABLE_FILE, "damaged");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            o:value-type='percentage' o:value='0.125'><p>13%</p>                  | 0.125
            o:value-type='string' o:string-value='kept'><p>shown</p>              | kept
            o:value-type='time' o:time-value='PT11H29M59.999999999997S'>          | 11:30:00
            o:value-type='time' o:time-value='-PT01H30M00S'>                      | -01:30:00
            o:value-type='date' o:date-value='1582-10-15T01:02:03.5'>             | 1582-10-15T01:02:03.5
            t:formula='=1/0' o:value-type='float' o:value='0'><p>#DIV/0!</p>      | #DIV/0!
            t:formula='=B2*2'>                                                    | #NO RESULT (a formula that was never calculated)
            ><o:annotation><p>note</p></o:annotation><p>a<span>b<a>c</a></span></p> | abc
            """)
    void aCellGivesItsStoredValue(String cell, String value) throws IOException {
        assertThat(read("", row(1, "<t:table-cell " + cell + "</t:table-cell>")).rows())
                .containsExactly(List.of(value));
    }

    @Test
    void neverReadsAnOutsideEntity() throws IOException {
        Path other = Files.writeString(folder.resolve("other.txt"), "private");
        String prolog = "<!DOCTYPE document SYSTEM '" + other.toUri() + "'>";
        assertFails(() -> read(prolog, row(1, X.formatted(""))), ErrorCode.UNREADABLE_FILE, "damaged");
    }
}

package io.pumphouse.files.text;

import static io.pumphouse.files.Contents.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.files.Contents;
import io.pumphouse.files.grid.Cells;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedReadingTest {
    @TempDir
    Path folder;

    private Path file(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("in.csv"), bytes);
    }

    private Contents read(String text, Object... settings) throws IOException {
        return Contents.read(file(text.getBytes(UTF_8)), settings);
    }

    private Contents readBytes(String bytes, Object... settings) throws IOException {
        return Contents.read(file(bytes.getBytes(ISO_8859_1)), settings);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name\n1,x\n2,y\n",
                "id,name\n1,x\n2,y",
                "id;name\r\n1;x\r\n2;y\r\n\u001A",
                "id\tname\r1\tx\r2\ty\r",
                "\uFEFF\"id\"|\"name\"\n1|x\n2|y\n",
                "sep=:\nid:name\n1:x\n2:y\n",
                "\n\nid,name\n\n1,x\n,\n  \n2,y\n,,,\n",
                "id,name\n1, \"x\" \n2,y\n",
                "id,name\n1,x,\n2,y,\n",
                "id,name,\n1,x\n2,y\n",
                "Expenses\nid,name\n1,x\n2,y\n",
                "Expenses,\n,\nid,name\n1,x\n2,y\n",
                "Expenses, March, 2024\nBy Lee, Ann, Bob\n\nid;name\n1;x\n2;y\n",
                "Department:,Finance\nid,name\n1,x\n2,y\n",
                "\"Expenses\" for March\nid,name\n1,x\n2,y\n"
            })
    void readsAnUntidyFileLikeACleanOne(String text) throws IOException {
        Contents contents = read(text);
        assertThat(contents.table()).isEqualTo("[id, name] [1, x] [2, y]");
        assertThat(contents.rejects()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiterString = " => ",
            value = {
                "a;b/1,5;2,5/3,5;4,5 => [a, b] [1,5, 2,5] [3,5, 4,5]",
                "Lee, A;b/Kim, B;5 => [Lee, A, b] [Kim, B, 5]",
                "id,tags/1,a|b/2,c|d => [id, tags] [1, a|b] [2, c|d]",
                "name/Ann/Lee; Bob/Kim => [name] [Ann] [Lee; Bob] [Kim]",
                "price/1,5/2,5 => [price] [1,5] [2,5]",
                ",value/1,5/2,6 => [column1, value] [1, 5] [2, 6]",
                "a,,a/1,2,3 => [a, column2, a] [1, 2, 3]",
                "# made today/name,city/Ann,Leeds => [name, city] [Ann, Leeds]",
                "Tonnes//Year,2000,2001/Timber,5,6 => [Year, 2000, 2001] [Timber, 5, 6]",
                "a,b,c/x,,/y,,/p,q,r => [a, b, c] [x, null, null] [y, null, null] [p, q, r]"
            })
    void worksOutTheLayout(String lines, String table) throws IOException {
        assertThat(read(lines.replace('/', '\n')).table()).isEqualTo(table);
    }

    @Test
    void asksWhenTwoDelimitersFitEqually() throws IOException {
        assertFails(() -> read("a,b;c\nd,e;f\n"), ErrorCode.AMBIGUOUS_LAYOUT, "'delimiter'");
        assertThat(read("a,b;c\nd,e;f\n", "delimiter", ";").table()).isEqualTo("[a,b, c] [d,e, f]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,,\nAnn,Lee,Leeds\nBob,Kim,York\n",
                "Report\n1,2,3\n4,5,6\n",
                "Who,,Cost,\nfirst,last,net,gross\nAnn,Lee,1,2\n",
                "name\nLee\nSmith, John\nDoe, Jane\n",
                "Period,March\n\nid,name\n1,x\n"
            })
    void asksWhenTheHeaderIsInDoubt(String text) {
        assertFails(() -> read(text), ErrorCode.AMBIGUOUS_LAYOUT, "'headerRow'");
    }

    @Test
    void expectedColumnsOrHeaderRowSettleTheHeader() throws IOException {
        String text = "Staff,,\nFirst Name,last,city\nAnn,Lee,Leeds\n";
        String table = "[First Name, last, city] [Ann, Lee, Leeds]";
        assertThat(read(text, "expected", "first_name").table()).isEqualTo(table);
        assertThat(read(text, "headerRow", 2).table()).isEqualTo(table);
        assertThat(read(text, "skipLines", 1).numbers()).containsExactly(3L);
        assertFails(() -> read(text, "headerRow", 9), ErrorCode.EMPTY_INPUT, "row 9", "'headerRow'");
    }

    @Test
    void aValueThatSpellsAnExpectedNameIsNotTheHeader() throws IOException {
        assertThat(read("key,value\nid,x\nb,y\n", "expected", "id").columns()).containsExactly("key", "value");
        assertFails(
                () -> read("from,to\na,b\nid,name\nc,d\n", "expected", "id name"), ErrorCode.AMBIGUOUS_LAYOUT, "row 3");
    }

    @Test
    void namesColumnsByPositionOrAsTold() throws IOException {
        assertThat(read("1,2\n", "header", false).table()).isEqualTo("[column1, column2] [1, 2]");
        assertThat(read("a,b\n1,2\n", "names", "x y").table()).isEqualTo("[x, y] [1, 2]");
        assertFails(() -> read("a,b\n1,2\n", "names", "x"), ErrorCode.EXTRA_COLUMN, "'names'");
    }

    @Test
    void rejectsShortAndLongRowsWithAllTheirValues() throws IOException {
        Contents shortRow = read("a,b,c\n1,2\n3,4,5\n");
        assertThat(shortRow.table()).isEqualTo("[a, b, c] [3, 4, 5]");
        assertThat(shortRow.problems()).singleElement().asString().startsWith("in.csv, row 2: the row has 2 fields");

        Contents longRow = read("a,b\n1,2,3\n");
        assertThat(longRow.rows()).isEmpty();
        assertThat(longRow.rejects().get(0).values()).containsExactly("1", "2", "3");
    }

    @Test
    void numbersARowByTheLineWhereItStarts() throws IOException {
        Contents contents = read("a,b\r\n1,\"say \"\"hi\"\"\r\ntwice\"\r\n\r\n,\"\"\r\n");
        assertThat(contents.rows()).containsExactly(List.of("1", "say \"hi\"\r\ntwice"), Arrays.asList(null, ""));
        assertThat(contents.numbers()).containsExactly(2L, 5L);
    }

    @Test
    void followsTheDeclaredQuoteAndEscape() throws IOException {
        assertThat(read("a,b\n'x,\\'y\\\\',c:\\d\n", "quote", "'", "escape", "\\")
                        .rows())
                .containsExactly(List.of("x,'y\\", "c:\\d"));
        assertThat(read("a,b\n\"x,5\" nail\n", "quote", "").rows()).containsExactly(List.of("\"x", "5\" nail"));
    }

    @Test
    void rejectsTextAfterAClosingQuote() throws IOException {
        Contents contents = read("a,b\n1,\"x\"y\n2,z\n");
        assertThat(contents.table()).isEqualTo("[a, b] [2, z]");
        assertThat(contents.problems()).singleElement().asString().contains("row 2", "closing quote");
    }

    @ParameterizedTest
    @CsvSource({"3,x", "3,\"x\"", "3000000,x"})
    void anUnclosedQuoteNamesItsLine(int laterLines, String value) {
        String text = "a,b\n0,fine\n1,\"oops\n" + ("2," + value + "\n").repeat(laterLines);
        assertFails(() -> read(text), ErrorCode.UNREADABLE_FILE, "opens on line 3");
    }

    @Test
    void keepsNulInsideAValue() throws IOException {
        assertThat(read("a\nab\0cd\n").rows()).containsExactly(List.of("ab\0cd"));
    }

    @Test
    void invalidBytesNameTheLineAndTheSetting() throws IOException {
        String text = "a,b\n" + "1,x\n".repeat(100_000) + "2,\"two\ncaf\u00E9\"\n";
        assertFails(() -> readBytes(text), ErrorCode.BAD_ENCODING, "line 100003", "'encoding'");
        assertFails(() -> readBytes(text, "encoding", "US-ASCII"), ErrorCode.BAD_ENCODING, "line 100003", "US-ASCII");
        assertThat(readBytes(text, "encoding", "windows-1252").rows()).last().isEqualTo(List.of("2", "two\ncafé"));
    }

    @Test
    void judgesUtf8AsTheJdkDoes() {
        Random random = new Random(1);
        byte[] edges = HexFormat.of().parseHex("41808f909fa0bfc0c1c2dfe0e1edeff0f1f4f5ff");
        ByteMarks marks = new ByteMarks(new Dialect(',', '"', '"'));
        for (int trial = 0; trial < 50_000; trial++) {
            byte[] data = new byte[2 * ByteMarks.BLOCK];
            int start = random.nextInt(70);
            for (int at = start; at < start + 4; at++) {
                data[at] = edges[random.nextInt(edges.length)];
            }
            ByteBuffer input = ByteBuffer.wrap(data, 0, start + 4);
            UTF_8.newDecoder().decode(input, CharBuffer.allocate(data.length), true);
            marks.mark(data);
            assertThat(marks.firstInvalid(data, 0, start + 4)).isEqualTo(input.position());
        }
    }

    @Test
    void saysWhatAnUnreadableFileSeemsToBe() {
        byte[] junk = new byte[2000];
        new Random(1).nextBytes(junk);
        Map.of(
                        "\u00D0\u00CF\u0011\u00E0\u00A1",
                        ".xls",
                        "%PDF-1.7\n",
                        "PDF",
                        "\n<!DOCTYPE html><html>",
                        "HTML",
                        "a\0,\0b\0\n\0",
                        "'encoding'",
                        new String(junk, ISO_8859_1),
                        "binary")
                .forEach((bytes, kind) -> assertFails(() -> readBytes(bytes), ErrorCode.UNREADABLE_FILE, kind));
        assertFails(() -> read(""), ErrorCode.EMPTY_INPUT, "0 bytes");
        assertFails(() -> read("\uFEFF\n\n"), ErrorCode.EMPTY_INPUT, "nothing to read");
    }

    @Test
    void refusesSettingsThatCannotApply() {
        assertFails(() -> read("a\n", "sheet", "North"), ErrorCode.BAD_SETTING, "'sheet'");
        assertFails(() -> read("a\n", "range", "A1:B2"), ErrorCode.BAD_SETTING, "'range'");
        assertFails(() -> read("a\n", "delimiter", "||"), ErrorCode.BAD_SETTING, "'delimiter'");
        assertFails(() -> read("a\n", "header", false, "headerRow", 1), ErrorCode.BAD_SETTING, "'headerRow'");
    }

    @Test
    void readsUpToItsLimitsAndRefusesMore() throws IOException {
        String large = "x".repeat(Cells.MOST_ROW_BYTES);
        assertThat(read("a\n" + large + "\nb\n").rows().get(0).get(0).length()).isEqualTo(large.length());
        assertFails(() -> read("a\n" + large + "xx\nb\n"), ErrorCode.LIMIT_EXCEEDED, "row 2", "8 MB");
        assertFails(() -> read("a,".repeat(40_000)), ErrorCode.LIMIT_EXCEEDED, "32768 fields");
    }

    @Test
    void holdsFewRowsAheadWhenTheyAreVeryWide() throws IOException {
        String rows = ("a,".repeat(29_999) + "a\n") + ("1,".repeat(29_999) + "1\n").repeat(100);
        try (RowReader reader = Contents.open(file(rows.getBytes(UTF_8)))) {
            assertThat(reader.progress()).isLessThan(0.3);
            assertThat(Contents.of(reader).rows()).hasSize(100);
        }
    }

    @Test
    void reportsProgressAndCanBeReadAgain() throws IOException {
        try (RowReader reader = Contents.open(file(("a,b\n" + "1,some text\n".repeat(100_000)).getBytes(UTF_8)))) {
            CellVector.Source source = ((CellVector) reader.next(row -> {}).vector(1)).source();
            assertThat(reader.progress()).isBetween(0.1, 0.5);
            assertThat(source.index()).isEqualTo(1);
            assertThat(Contents.of(source.reread().get()).rows().size()).isEqualTo(100_000);
        }
    }
}

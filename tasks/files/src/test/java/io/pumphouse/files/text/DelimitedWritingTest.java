package io.pumphouse.files.text;

import static io.pumphouse.files.Contents.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.files.Contents;
import io.pumphouse.files.Settings;
import io.pumphouse.files.Written;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DelimitedWritingTest {
    private static final List<String> PIECES = List.of(
            ",",
            ";",
            "\t",
            "|",
            "\"",
            "\"\"",
            "\n",
            "\r",
            "\r\n",
            " ",
            "\\",
            "a",
            "42",
            "é",
            "課",
            "😀",
            "x".repeat(70));

    @TempDir
    Path folder;

    private LocalFile write(String name, WriteOptions options, Vector... vectors) {
        List<Column> columns = IntStream.range(0, vectors.length)
                .mapToObj(i -> new Column("c" + i, vectors[i].type()))
                .toList();
        Schema schema = new Schema(columns);
        LocalFile file = new LocalFile(folder.resolve("part"), name);
        try (RowWriter writer = new DelimitedFormat().write(file, schema, options)) {
            Written.write(
                    writer, Batch.numbered(schema, List.of(vectors), new Origin("source", null), 1, vectors[0].size()));
            writer.finish();
        }
        return file;
    }

    private static Vector texts(String... values) {
        return Vector.of(DataType.STRING, Arrays.asList(values));
    }

    @Test
    void quotesANumberThatHoldsTheDelimiter() {
        Vector numbers = Vector.of(DataType.LONG, List.of(-1L, 2L));
        assertThat(write("out.txt", Settings.toWrite("delimiter", "-"), numbers, numbers)
                        .path())
                .hasContent("c0-c1\n\"-1\"-\"-1\"\n2-2\n");
    }

    @Test
    void writesStandardSpellingsAndTellsNullFromEmpty() {
        LocalFile file = write(
                "out.csv",
                WriteOptions.STANDARD,
                texts("say \"hi\", twice", "", null),
                Vector.of(DataType.decimal(5, 2), Arrays.asList(new BigDecimal("1.50"), null, new BigDecimal("-0.01"))),
                Vector.of(DataType.DATE, Arrays.asList(LocalDate.of(2024, 1, 31), null, null)));
        assertThat(file.path())
                .hasBinaryContent(
                        "c0,c1,c2\n\"say \"\"hi\"\", twice\",1.50,2024-01-31\n\"\",,\n,-0.01,\n".getBytes(UTF_8));
    }

    @Test
    void theFileNameChoosesTheDelimiter() {
        assertThat(write("out.TSV", WriteOptions.STANDARD, texts("a,b"), texts("c"))
                        .path())
                .hasContent("c0\tc1\na,b\tc\n");
        assertThat(write("out.psv", Settings.toWrite("header", false), texts("a"), texts("c"))
                        .path())
                .hasContent("a|c\n");
    }

    @Test
    void aNullRowOfOneColumnDoesNotVanish() {
        LocalFile file = write("out.csv", WriteOptions.STANDARD, texts("a;b", null, "c;d"));
        assertThat(Contents.read(file.path()).rows()).containsExactly(List.of("a;b"), List.of(""), List.of("c;d"));
    }

    @Test
    void aCharacterThatTheEncodingLacksNamesItsRow() {
        WriteOptions western = Settings.toWrite("encoding", "windows-1252");
        assertFails(
                () -> write("out.csv", western, texts("café", "課")),
                ErrorCode.BAD_ENCODING,
                "row 2",
                "'c0'",
                "windows-1252");
    }

    @Test
    void whatIsWrittenReadsBackWhereverTheBuffersEnd() {
        Random random = new Random(7);
        for (int trial = 0; trial < 600; trial++) {
            int width = 1 + random.nextInt(5);
            List<List<String>> rows = Stream.generate(() -> randomRow(random, width))
                    .limit(1 + random.nextInt(130))
                    .toList();
            Vector[] vectors = IntStream.range(0, width)
                    .mapToObj(column ->
                            texts(rows.stream().map(row -> row.get(column)).toArray(String[]::new)))
                    .toArray(Vector[]::new);
            String delimiter = PIECES.get(random.nextInt(4));
            Charset encoding = Charset.forName(trial % 4 == 0 ? "UTF-16" : "UTF-8");
            LocalFile file =
                    write("out.txt", Settings.toWrite("delimiter", delimiter, "encoding", encoding.name()), vectors);

            Contents whole = Contents.read(file.path(), "headerRow", 1);
            Contents pieces = Contents.of(new DelimitedFormat()
                    .read(file, Contents.options("delimiter", delimiter, "headerRow", 1), 1 + random.nextInt(130)));
            assertThat(whole.rows()).as("trial %d", trial).isEqualTo(rows);
            assertThat(pieces.rows()).as("trial %d", trial).isEqualTo(rows);
            assertThat(pieces.numbers()).isEqualTo(whole.numbers());
        }
    }

    private static List<String> randomRow(Random random, int width) {
        List<String> row = new ArrayList<>();
        int neverNull = random.nextInt(width);
        for (int column = 0; column < width; column++) {
            String text = random.ints(random.nextInt(5), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(Collectors.joining());
            row.add(column != neverNull && random.nextInt(4) == 0 ? null : text);
        }
        return row;
    }

    @Test
    void aLineEndSplitBetweenBuffersIsOneLineEnd() throws IOException {
        Path path = Files.writeString(folder.resolve("crlf.csv"), "title\r\na,b\r\n" + "1,\"x\r\ny\"\r\n".repeat(3));
        for (int bytes = 1; bytes < 50; bytes++) {
            Contents contents = Contents.of(new DelimitedFormat()
                    .read(new LocalFile(path, "crlf.csv"), Contents.options("delimiter", ",", "skipLines", 1), bytes));
            assertThat(contents.numbers()).containsExactly(3L, 5L, 7L);
        }
    }
}

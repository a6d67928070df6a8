package io.pumphouse.files;

import static io.pumphouse.files.Contents.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.format.FixedField;
import io.pumphouse.api.format.WriteOptions.LineEnd;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DataType.Kind;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Vector;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each writer's file, read again, gives the values that went in. */
class RoundTripTest {
    private static final List<DataType> TYPES = Stream.of(
                    "string",
                    "string(40)",
                    "boolean",
                    "int",
                    "long",
                    "double",
                    "decimal",
                    "decimal(38,10)",
                    "decimal(9,2)",
                    "decimal(3,1)",
                    "date",
                    "time",
                    "time(3)",
                    "timestamp",
                    "timestamp(3)",
                    "timestamptz",
                    "uuid",
                    "binary")
            .map(DataType::parse)
            .toList();
    private static final List<String> PIECES = List.of(
            "a", "007", " ", "\"", "'", ",", ";", "\t", "\\", "<", "&", "]]>", "é", "日本", "😀", "=1", "null", "\n",
            "\r", "\r\n");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv.gz", "txt", "json", "jsonl", "xml", "xml.gz", "parquet", "accdb", "mdb", "dbf"})
    void givesBackEveryTypeWithNullsAndOddText(String ending) {
        for (int seed = 0; seed < 4; seed++) {
            Random random = new Random(seed);
            boolean padded = ending.equals("txt") || ending.equals("dbf");
            int rows = seed == 0 ? 2100 : 1 + random.nextInt(20);
            List<Vector> vectors = new ArrayList<>(List.of(
                    Vector.of(DataType.INT, IntStream.range(0, rows).boxed().toList())));
            for (DataType type : TYPES) {
                boolean nulls = random.nextBoolean();
                vectors.add(Vector.of(
                        type,
                        Stream.generate(() -> nulls && random.nextInt(4) == 0 ? null : value(type, random, padded))
                                .limit(rows)
                                .toList()));
            }
            Batch sent = Written.batch(vectors.toArray(Vector[]::new));
            Object[] settings = settings(ending, sent, random);
            Path file = Written.to(folder.resolve(seed + "." + ending), sent, settings);

            Contents read = Contents.read(file, settings);
            assertThat(read.problems()).isEmpty();
            assertThat(read.columns()).isEqualTo(sent.schema().names());
            assertThat(read.rows()).hasSize(rows);
            boolean hasEmptyText = !padded && !ending.endsWith("db");
            for (int row = 0; row < rows; row++) {
                for (int i = 0; i < vectors.size(); i++) {
                    DataType type = vectors.get(i).type();
                    assertThat(plain(read.rows().get(row).get(i), type, hasEmptyText))
                            .as("seed %d, row %d, %s", seed, row, type)
                            .isEqualTo(plain(vectors.get(i).text(row), type, hasEmptyText));
                }
            }
        }
    }

    private static Object[] settings(String ending, Batch sent, Random random) {
        LineEnd lineEnd = LineEnd.values()[random.nextInt(3)];
        return switch (ending) {
            case "csv" ->
                new Object[] {
                    "lineEnd",
                    lineEnd,
                    "quote",
                    random.nextBoolean() ? "'" : null,
                    "quoteAll",
                    random.nextBoolean(),
                    "byteOrderMark",
                    random.nextBoolean(),
                    "encoding",
                    random.nextBoolean() ? "UTF-8" : "UTF-16LE"
                };
            case "txt" ->
                new Object[] {
                    "lineEnd",
                    lineEnd,
                    "fields",
                    IntStream.range(0, sent.schema().size())
                            .mapToObj(i ->
                                    new FixedField("c" + (i + 1), 1 + 61 * i, 60, FixedField.Align.values()[i % 2]))
                            .toList()
                };
            case "dbf" -> new Object[] {"encoding", "UTF-8"};
            default -> new Object[0];
        };
    }

    /** Without what a format may add: zeros after a point, a day to a time, a time to a day. */
    private static String plain(String text, DataType type, boolean hasEmptyText) {
        if (text == null || (text.isEmpty() && !hasEmptyText)) {
            return null;
        }
        return switch (type.kind()) {
            case DOUBLE -> Double.valueOf(text).toString();
            case DECIMAL -> new BigDecimal(text).stripTrailingZeros().toPlainString();
            case BOOLEAN -> text.replace("1", "true").replace("0", "false");
            case DATE -> text.replace("T00:00:00", "");
            case TIME -> LocalTime.parse(text.replace("1899-12-30T", "")).toString();
            case TIMESTAMP -> LocalDateTime.parse(text).toString();
            case TIMESTAMPTZ -> OffsetDateTime.parse(text).toString();
            default -> text;
        };
    }

    private static Object value(DataType type, Random random, boolean padded) {
        long micros = random.nextLong(LongVector.MICROS_PER_DAY);
        LocalTime time = LocalTime.ofNanoOfDay(1000 * (type.scale() == 3 ? micros / 1000 * 1000 : micros));
        LocalDate date = LocalDate.of(1600, 1, 1).plusDays(random.nextInt(300_000));
        return switch (type.kind()) {
            case STRING, CELL -> {
                String text = random.ints(random.nextInt(6), 0, PIECES.size() - (padded ? 3 : 0))
                        .mapToObj(PIECES::get)
                        .collect(Collectors.joining());
                yield padded ? text.strip() : text;
            }
            case BOOLEAN -> random.nextBoolean();
            case INT -> random.nextInt();
            case LONG -> random.nextLong();
            case DOUBLE -> random.nextGaussian() * Math.pow(10, random.nextInt(-9, 9));
            case DECIMAL -> {
                int digits = type.precision() == 0 ? 20 : type.precision();
                BigInteger unscaled = new BigInteger(3 * random.nextInt(1, digits + 1), random);
                yield new BigDecimal(
                        random.nextBoolean() ? unscaled : unscaled.negate(),
                        type.precision() == 0 ? random.nextInt(8) : type.scale());
            }
            case DATE -> date;
            case TIME -> time;
            case TIMESTAMP -> date.atTime(time);
            case TIMESTAMPTZ -> date.atTime(time).atOffset(ZoneOffset.UTC);
            case UUID -> new UUID(random.nextLong(), random.nextLong());
            case BINARY -> new BigInteger(random.nextInt(1, 100), random).toByteArray();
        };
    }

    @ParameterizedTest
    @ValueSource(strings = {"json", "jsonl", "xml", "parquet"})
    void keepsOddNames(String ending) {
        List<String> names = List.of("Net £ \"a\"", "1st.b:c", "_x0020_ 😀");
        Vector one = Written.values(DataType.INT, 1);
        Path file = Written.to(folder.resolve("a*[1]?." + ending), Written.batch(names, one, one, one));
        Written.to(folder.resolve("ab1c." + ending), Written.batch(one));

        assertThat(Contents.read(file).table()).isEqualTo(names + " [1, 1, 1]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "accdb"})
    void typesCellsFromTheWholeFile(String ending) throws IOException {
        Path csv = Files.writeString(folder.resolve("in.csv"), "zip,n\n" + "10001,1\n".repeat(9000) + "00501,2.25\n");
        Batch first = Contents.read(csv).batches().get(0);

        try (RowReader read = Contents.open(Written.to(folder.resolve("out." + ending), first))) {
            assertThat(read.schema().columns().stream()
                            .map(column -> column.type().kind()))
                    .containsExactly(Kind.STRING, Kind.DECIMAL);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv.gz", "json", "xml", "parquet", "dbf"})
    void refusesAFileThatIsCutShort(String ending) throws IOException {
        Batch rows = Written.batch(
                Vector.of(DataType.INT, IntStream.range(0, 300).boxed().toList()));
        byte[] whole = Files.readAllBytes(Written.to(folder.resolve("whole." + ending), rows));
        for (int length : new int[] {100, whole.length / 2, whole.length - 3}) {
            Path cut = Files.write(folder.resolve("cut." + ending), Arrays.copyOf(whole, length));
            assertFails(() -> Contents.read(cut), ErrorCode.UNREADABLE_FILE, "cut short");
        }
    }

    @Test
    void notesThePlaceOfAValueThatTheFormatCannotHold() {
        List<FixedField> fields = List.of(new FixedField("c1", 1, 3, FixedField.Align.LEFT));
        assertFails(() -> write("a.dbf", "a\u001A"), ErrorCode.BAD_VALUE, "row 2, column 'c1'");
        assertFails(() -> write("a.dbf.gz", "x".repeat(255)), ErrorCode.BAD_SETTING, "memo file");
        assertFails(() -> write("a.dbf", "日本"), ErrorCode.BAD_ENCODING, "row 2", "'encoding'");
        assertFails(() -> write("a.xml", "a\u0001"), ErrorCode.BAD_VALUE, "row 2", "XML cannot hold");
        assertFails(() -> write("a.xml", "a\uFFFF"), ErrorCode.BAD_VALUE, "row 2", "XML cannot hold");
        assertFails(() -> write("a.txt", "abcd", "fields", fields), ErrorCode.OUT_OF_RANGE, "row 2", "widen");
        assertFails(() -> write("a.txt", "a\nb", "fields", fields), ErrorCode.BAD_VALUE, "row 2", "line break");
        assertFails(() -> write("a.csv", "a,b", "quote", ""), ErrorCode.BAD_VALUE, "row 2", "'quote'");
    }

    @Test
    void refusesNamesAndSettingsThatTheFormatCannotTake() {
        Batch named = Written.batch(List.of("customer.name"), Written.values(DataType.INT, 1));
        assertFails(() -> Written.to(folder.resolve("a.dbf"), named), ErrorCode.BAD_SETTING, "'customer.name'");
        assertFails(() -> Written.to(folder.resolve("a.mdb"), named), ErrorCode.BAD_SETTING, "'customer.name'");
        assertFails(() -> write("a.json", "a", "delimiter", ";"), ErrorCode.BAD_SETTING, "'delimiter' does not apply");
        assertFails(() -> write("a.csv", "a", "lineEnd", LineEnd.NONE), ErrorCode.BAD_SETTING, "'lineEnd'");
    }

    @Test
    void spellsDelimitedTextAsAsked() throws IOException {
        Path file =
                write("a.csv", "it's", "quote", "'", "quoteAll", true, "lineEnd", LineEnd.CRLF, "byteOrderMark", true);
        assertThat(Files.readString(file)).isEqualTo("\uFEFF'c1'\r\n'ok'\r\n'it''s'\r\n");
    }

    @ParameterizedTest
    @ValueSource(ints = {254, 255, 510, 511, 512, 5000})
    void longTextGoesToADbaseMemoFile(int length) {
        String text = "é".repeat(length);
        Batch rows = Written.batch(
                Written.values(DataType.STRING, text, null, "short"), Written.values(DataType.INT, 1, 2, 3));

        assertThat(Contents.read(Written.to(folder.resolve("a.dbf"), rows)).table())
                .isEqualTo("[c1, c2] [" + text + ", 1] [null, 2] [short, 3]");
        assertThat(Files.exists(folder.resolve("a.dbt"))).isEqualTo(length > 254);
    }

    private Path write(String name, String second, Object... settings) {
        return Written.to(folder.resolve(name), Written.batch(Written.values(DataType.STRING, "ok", second)), settings);
    }
}

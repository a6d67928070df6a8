package io.pumphouse.files.xlsx;

import static io.pumphouse.files.Contents.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.convert.Conversion;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.files.Contents;
import io.pumphouse.files.Settings;
import io.pumphouse.files.Written;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XlsxWritingTest {
    private static final List<String> PIECES = List.of(
            "=1+1", " ", "\t", "\r", "\n", "\0", "\u001B", "_x0041_", "_x", "<&>\"'", "é", "😀", "\uFFFF", "007",
            "]]>");

    @TempDir
    Path folder;

    private RowWriter open(Schema schema) {
        return new XlsxFormat()
                .write(new LocalFile(folder.resolve("out.xlsx"), "out.xlsx"), schema, Settings.toWrite());
    }

    private static Batch batch(Schema schema, Vector values) {
        return Batch.numbered(schema, List.of(values), new Origin("in", null), 1, values.size());
    }

    private Contents roundTrip(DataType type, List<?> values) {
        Schema schema = Schema.of(new Column("=name", type));
        try (RowWriter writer = open(schema)) {
            for (int from = 0; from < values.size(); from += 70) {
                Written.write(
                        writer,
                        batch(schema, Vector.of(type, values.subList(from, Math.min(values.size(), from + 70)))));
            }
            writer.finish();
        }
        return Contents.read(folder.resolve("out.xlsx"));
    }

    private static Object random(DataType type, Random random) {
        LocalDate day = LocalDate.ofEpochDay(random.nextInt(120_000) - 40_000);
        LocalTime time = LocalTime.ofSecondOfDay(random.nextInt(86_400))
                .plusNanos(random.nextInt(3) * (random.nextBoolean() ? 1000 : 333_000_000));
        long whole = random.nextLong() >> random.nextInt(64);
        return switch (type.kind()) {
            case BOOLEAN -> random.nextBoolean();
            case LONG -> whole;
            case DECIMAL ->
                BigDecimal.valueOf(whole, random.nextInt(20))
                        .stripTrailingZeros()
                        .add(BigDecimal.ZERO);
            case DOUBLE -> random.nextInt() / 1000.0;
            case DATE -> day;
            case TIME -> time;
            case TIMESTAMP -> day.atTime(time);
            case TIMESTAMPTZ -> day.atTime(time).atOffset(ZoneOffset.UTC);
            default ->
                random.ints(1 + random.nextInt(5), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .collect(Collectors.joining());
        };
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"string", "boolean", "long", "decimal", "double", "date", "time", "timestamp", "timestamptz"})
    void everyValueComesBackAsItWent(String typeName) {
        DataType type = DataType.parse(typeName);
        Random random = new Random(typeName.hashCode());
        List<Object> values =
                Stream.generate(() -> random(type, random)).limit(400).toList();
        Contents contents = roundTrip(type, values);

        RowErrors errors = new RowErrors();
        Conversion back = Conversions.between(DataType.CELL, type, null);
        List<Object> read = new ArrayList<>();
        for (Batch batch : contents.batches()) {
            Vector typed = back.apply(batch.vector(0), errors);
            IntStream.range(0, typed.size()).mapToObj(typed::boxed).forEach(read::add);
        }
        assertThat(contents.columns()).containsExactly("=name");
        assertThat(errors.list()).isEmpty();
        assertThat(read).isEqualTo(values);
    }

    private List<CellKind> kinds(DataType type, Object... values) {
        CellVector cells =
                (CellVector) roundTrip(type, List.of(values)).batches().get(0).vector(0);
        return IntStream.range(0, cells.size()).mapToObj(cells::kind).toList();
    }

    @Test
    void whatExcelWouldChangeIsWrittenAsText() {
        assertThat(kinds(DataType.LONG, 999_999_999_999_999L, 9_007_199_254_740_993L))
                .containsExactly(CellKind.NUMBER, CellKind.TEXT);
        assertThat(kinds(DataType.DOUBLE, 1e-7, Double.NaN)).containsExactly(CellKind.NUMBER, CellKind.TEXT);
        assertThat(kinds(DataType.DATE, LocalDate.of(1900, 3, 1), LocalDate.of(1899, 1, 1)))
                .containsExactly(CellKind.TEMPORAL, CellKind.TEXT);
        assertThat(kinds(DataType.STRING, "12", "true")).containsOnly(CellKind.TEXT);
    }

    @Test
    void keepsThePaddingOfMoreTextThanItHoldsInMemory() {
        List<String> values = IntStream.range(0, 200)
                .mapToObj(row -> "\t" + row + "_x0041".repeat(5000) + " ")
                .toList();
        assertThat(roundTrip(DataType.STRING, values).rows())
                .isEqualTo(values.stream().map(List::of).toList());
    }

    @Test
    void failsPastASheetsLimits() {
        assertFails(
                () -> roundTrip(DataType.STRING, List.of("a", "x".repeat(32_768))),
                ErrorCode.LIMIT_EXCEEDED,
                "row 2",
                "32767");
        assertFails(
                () -> open(new Schema(Collections.nCopies(16_385, new Column("a", DataType.INT)))),
                ErrorCode.LIMIT_EXCEEDED,
                "16384");
        Schema schema = Schema.of(new Column("n", DataType.LONG));
        try (RowWriter writer = open(schema)) {
            assertFails(
                    () -> Written.write(writer, batch(schema, new LongVector(DataType.LONG, 1_048_576))),
                    ErrorCode.LIMIT_EXCEEDED,
                    "1048576");
        }
    }
}

package io.pumphouse.api.convert;

import static io.pumphouse.api.convert.CellFile.declare;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConversionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            string; NA|NO| 00501 |NUMBER:440012345678|ERROR:#N/A; NA|NO| 00501 |440012345678|BAD_VALUE
            string(3); abc|äö😀|abcd; abc|äö😀|OUT_OF_RANGE
            boolean; TRUE|no|Y|f|1|NUMBER:0|BOOLEAN:true|2|nope; true|false|true|false|true|false|true|BAD_VALUE|BAD_VALUE
            uuid; {123E4567-E89B-12D3-A456-426614174000}|123e4567; 123e4567-e89b-12d3-a456-426614174000|BAD_VALUE
            binary; 0xCAFE|00ff|abc; cafe|00ff|BAD_VALUE
            """)
    void readsCells(String type, String cells, String expected) {
        assertThat(CellFile.of(cells).convert(type)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            long; int; 5|3000000000; 5|OUT_OF_RANGE
            long; decimal(20,2); 5|-9223372036854775808; 5.00|OUT_OF_RANGE
            long; double; 5|9007199254740993; 5|PRECISION_LOSS
            int; boolean; 0|1|2; false|true|BAD_VALUE
            boolean; int; true|false; 1|0
            decimal; long; 3.00|3.5|12345678901234567890; 3|PRECISION_LOSS|OUT_OF_RANGE
            decimal; double; 0.1|0.1234567890123456789012; 0.1|PRECISION_LOSS
            double; decimal; 0.1|2e23|0.30000000000000004|NaN; 0.1|200000000000000000000000|0.30000000000000004|BAD_VALUE
            date; timestamp; 1960-01-31; 1960-01-31T00:00:00
            timestamp; date; 1960-01-31|1960-01-31T09:30; 1960-01-31|PRECISION_LOSS
            time; time(0); 09:30|09:30:00.5; 09:30:00|PRECISION_LOSS
            long; string(2); 12|123; 12|OUT_OF_RANGE
            string; decimal; 1.234|2,750|2.500,75; 1.234|2750|MIXED_SPELLING
            string; date; 05/06/2024|25/06/2024; 2024-06-05|2024-06-25
            """)
    void convertsTypedValues(String from, String to, String values, String expected) {
        ColumnDeclaration source = declare(from, null, null);
        List<@Nullable Object> boxed = new ArrayList<>();
        for (String value : values.split("\\|", -1)) {
            boxed.add(Conversions.parse(value, source).boxed());
        }
        boxed.add(null);
        Conversion conversion = Conversions.between(DataType.parse(from), DataType.parse(to), "value");
        assertThat(CellFile.outcome(conversion, Vector.of(DataType.parse(from), boxed), new ArrayList<>()))
                .isEqualTo(expected + "|null");
    }

    @ParameterizedTest
    @CsvSource({
        "date,int",
        "time,timestamp",
        "timestamp,time",
        "long,date",
        "uuid,long",
        "timestamp,timestamptz",
        "timestamptz,date"
    })
    void refusesPairsThatNoValueCouldCross(String from, String to) {
        assertThatThrownBy(() -> Conversions.between(DataType.parse(from), DataType.parse(to), "value"))
                .isInstanceOfSatisfying(
                        PumphouseException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.TYPE_MISMATCH))
                .hasMessageStartingWith("column 'value' is " + from);
    }

    @Test
    void readsATypedNumberAsADateByItsFormat() {
        Conversion conversion = Conversions.between(DataType.INT, declare("date", "yyyyMMdd", null), "value");
        assertThat(conversion
                        .apply(Vector.of(DataType.INT, List.of(20240131)), new RowErrors())
                        .text(0))
                .isEqualTo("2024-01-31");
    }

    @Test
    void copiesNothingThatAlreadyFits() {
        CellVector cells = CellFile.of("a|b").cells(0).get(0);
        assertThat(Conversions.between(DataType.CELL, DataType.CELL, null).apply(cells, new RowErrors()))
                .isSameAs(cells);
        BytesVector strings = (BytesVector)
                Conversions.between(DataType.CELL, DataType.STRING, null).apply(cells, new RowErrors());
        assertThat(strings.data()).isSameAs(cells.data());
    }

    @Test
    void nullsListedWordsWithOrWithoutAType() {
        ColumnDeclaration untyped =
                new ColumnDeclaration(null, null, null, List.of("NA", "#N/A", "-1"), List.of(), false, false);
        assertThat(CellFile.of(" NA |na|ERROR:#N/A").convert(untyped)).isEqualTo("null|na|null");
        assertThat(CellFile.of("NA|5|ERROR:#N/A").convert(untyped.withType(DataType.INT)))
                .isEqualTo("null|5|null");
        assertThat(CellFile.outcome(
                        Conversions.between(DataType.INT, untyped, null),
                        Vector.of(DataType.INT, List.of(-1, 1)),
                        new ArrayList<>()))
                .isEqualTo("null|1");
    }

    @Test
    void parsesAScalarOrSaysWhyNot() {
        assertThat(Conversions.parse("1.234", ColumnDeclaration.of(DataType.DECIMAL))
                        .text())
                .isEqualTo("1.234");
        assertThat(Conversions.parse(null, ColumnDeclaration.of(DataType.DATE)).boxed())
                .isNull();
        assertThatThrownBy(() -> Conversions.parse("seven", ColumnDeclaration.of(DataType.INT)))
                .hasMessage("'seven' is not a whole number; mend the value, or list it under 'nulls'");
        assertThatThrownBy(() -> Conversions.parse("2,750", ColumnDeclaration.of(DataType.INT)))
                .hasMessageContaining("locale:");
        assertThatThrownBy(() -> Conversions.parse("1", declare("int", null, "xx")))
                .hasMessageContaining("not a known locale");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "int",
                "decimal(38,10)",
                "double",
                "date",
                "time",
                "timestamp",
                "timestamptz",
                "uuid",
                "binary",
                "boolean"
            })
    void givesDamagedTextTheSameOutcomeWithOrWithoutPadding(String type) {
        // Padding keeps a value off the fast paths, so this compares them with the general ones.
        Random random = new Random(3);
        List<String> seeds = List.of(
                "-1234.50",
                "12.5",
                "12345678",
                "123456789012.5",
                "2024-01-31T09:30:15.123456Z",
                "1,234,567.8e1",
                "2024-01-31",
                "2024-01-31T09:30:15.25",
                "2024-01-31 09:30:15Z",
                "25/06/2024",
                "9:30 PM",
                "5 Jan 2024");
        int[] damage = "0123456789-+.,:/ TZe(%€é😀".codePoints().toArray();
        for (String seed : seeds) {
            List<String> cells = new ArrayList<>(List.of(seed));
            for (int i = 0; i < 500; i++) {
                int at = random.nextInt(seed.length());
                cells.add(seed.substring(0, at)
                        + Character.toString(damage[random.nextInt(damage.length)])
                        + (i % 5 == 0 ? "" : seed.substring(at + 1)));
            }
            List<String> padded = cells.stream().map(cell -> " " + cell).toList();
            assertThat(new CellFile(List.of(cells)).convert(type).split("\\|"))
                    .containsExactly(new CellFile(List.of(padded)).convert(type).split("\\|"));
        }
    }
}

package io.pumphouse.pump.keys;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Vector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyIndexTest {
    private static final int ROWS = 3_000;

    private static Object value(DataType type, Random random) {
        int number = random.nextInt(60) - 30;
        return switch (type.kind()) {
            case LONG -> (long) number << 40;
            case DOUBLE -> number == 1 ? -0.0 : number / 4.0;
            case DECIMAL ->
                BigDecimal.valueOf(number, 1)
                        .movePointRight(random.nextInt(2) * 18)
                        .setScale(1 + random.nextInt(22));
            default -> "é".repeat(Math.abs(number)) + (number < 0 ? "" : "\0");
        };
    }

    private static List<Vector> columns(DataType type, Random random) {
        List<Vector> columns = List.of(Vector.allocate(type, ROWS), Vector.allocate(type, ROWS));
        for (Vector column : columns) {
            for (int row = 0; row < ROWS; row++) {
                column.setBoxed(row, random.nextInt(20) == 0 ? null : value(type, random));
            }
        }
        return columns;
    }

    private static List<@Nullable String> key(List<Vector> columns, int row) {
        return columns.stream()
                .map(column -> column.boxed(row) instanceof BigDecimal decimal
                        ? decimal.stripTrailingZeros().toPlainString()
                        : column.text(row))
                .collect(Collectors.toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"long", "double", "decimal", "string"})
    void findsTheRowsThatAMapFinds(String typeName) {
        Random random = new Random(7);
        List<Vector> held = columns(DataType.parse(typeName), random);
        List<Vector> wanted = columns(DataType.parse(typeName), random);
        Map<List<String>, List<Integer>> expected = IntStream.range(0, ROWS)
                .boxed()
                .filter(row -> !key(held, row).contains(null))
                .collect(Collectors.groupingBy(row -> key(held, row)));

        KeyIndex index = new KeyIndex(held, false);
        int[] firsts = index.firstMatches(wanted);

        assertThat(index.hasRepeats()).isTrue();
        for (int row = 0; row < ROWS; row++) {
            List<Integer> found = new ArrayList<>();
            for (int match = firsts[row]; match >= 0; match = index.nextMatch(match)) {
                found.add(match);
            }
            assertThat(found).isEqualTo(expected.getOrDefault(key(wanted, row), List.of()));
        }
    }
}

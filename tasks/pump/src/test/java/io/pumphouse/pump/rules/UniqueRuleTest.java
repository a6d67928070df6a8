package io.pumphouse.pump.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.component.Source;
import io.pumphouse.api.convert.ColumnDeclaration;
import io.pumphouse.api.convert.ColumnRules;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.pump.Harness;
import io.pumphouse.pump.spill.MemoryBudget;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UniqueRuleTest {
    private static final int ROWS = 30_000;

    @ParameterizedTest
    @ValueSource(longs = {1, 1_500_000, 1 << 28})
    void namesBothRowsWhateverTheMemory(long budget, @TempDir Path folder) {
        Random random = new Random(7);
        StringBuilder csv = new StringBuilder("id,code\n");
        List<String> expected = new ArrayList<>();
        List<String> kept = new ArrayList<>(List.of("id,code"));
        Map<String, Integer> firstRows = new HashMap<>();
        for (int row = 2; row < ROWS + 2; row++) {
            List<String> values = List.of("" + random.nextInt(10 * ROWS), "c" + random.nextInt(10 * ROWS));
            csv.append(String.join(",", values)).append('\n');
            int known = expected.size();
            for (String value : values) {
                Integer first = firstRows.putIfAbsent(value, row);
                if (first != null) {
                    expected.add(row + ": '" + value + "' is also in row " + first);
                }
            }
            if (expected.size() == known) {
                kept.add(String.join(",", values));
            }
        }

        long before = MemoryBudget.shared().limitTo(budget);
        try (Harness step = new Harness(folder)) {
            step.maxErrors = ROWS;
            Source.Plan in = step.read(Harness.source(
                    step.file("in.csv", csv.toString()),
                    Harness.pairs(UniqueRuleTest::unique, "id", "long", "code", "string")));
            assertThat(step.output(in)).isEqualTo(kept);
            assertThat(step.rejected.stream()
                            .flatMap(row -> row.problems().stream())
                            .map(problem -> problem.location().row() + ": "
                                    + problem.text().replaceFirst(", and.*", ""))
                            .toList())
                    .isEqualTo(expected);
            assertThat(MemoryBudget.shared().held()).isZero();
        } finally {
            MemoryBudget.shared().limitTo(before);
        }
    }

    private static ColumnDeclaration unique(String type) {
        return new ColumnDeclaration(
                DataType.parse(type),
                null,
                null,
                List.of(),
                List.of(),
                false,
                false,
                null,
                new ColumnRules(false, null, null, null, List.of(), true, List.of(), null));
    }
}

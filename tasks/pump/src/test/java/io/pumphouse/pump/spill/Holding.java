package io.pumphouse.pump.spill;

import static io.pumphouse.pump.Harness.name;
import static io.pumphouse.pump.Harness.names;
import static io.pumphouse.pump.Harness.node;
import static io.pumphouse.pump.Harness.pairs;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.component.Junction;
import io.pumphouse.api.component.Source;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.api.settings.Name;
import io.pumphouse.pump.Harness;
import io.pumphouse.pump.aggregate.Aggregate;
import io.pumphouse.pump.aggregate.Pivot;
import io.pumphouse.pump.join.Join;
import io.pumphouse.pump.sort.Merge;
import io.pumphouse.pump.sort.Sort;
import io.pumphouse.pump.sort.SortKey;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Makes the nodes that hold rows, and checks after each test that they gave their memory back. */
abstract class Holding {
    static final long NO_MEMORY = 1;
    static final long SOME_MEMORY = 400_000;
    static final long AMPLE_MEMORY = 200_000_000;

    @TempDir
    Path folder;

    Harness step;
    private long usualLimit;

    Harness newHarness() {
        return new Harness(folder);
    }

    @BeforeEach
    void open() {
        step = newHarness();
        usualLimit = MemoryBudget.shared().limitTo(AMPLE_MEMORY);
    }

    @AfterEach
    void close() {
        // A skipped test has none.
        if (step != null) {
            MemoryBudget.shared().limitTo(usualLimit);
            step.close();
            assertThat(MemoryBudget.shared().held()).isZero();
        }
    }

    static SortKey ascending(String column) {
        return new SortKey(name(column), false, null, false);
    }

    Transform.Plan sort(String... columns) {
        return new Sort()
                .prepare(
                        new Sort.Settings(
                                Stream.of(columns).map(Holding::ascending).toList(), false),
                        step);
    }

    Transform.Plan aggregate(List<Name> by, String... columns) {
        return new Aggregate().prepare(new Aggregate.Settings(by, pairs(Harness::name, columns), false), step);
    }

    Junction.Plan join(Join.Type type, boolean nullsMatch, boolean sorted, List<Name> take, String... match) {
        return new Join().prepare(new Join.Settings(pairs(Harness::name, match), type, take, nullsMatch, sorted), step);
    }

    Junction.Plan merge(String column) {
        return new Merge().prepare(new Merge.Settings(List.of(ascending(column))), step);
    }

    Transform.Plan pivot(
            String by, String on, String value, @Nullable String summary, Pivot.Others others, String... columns) {
        return new Pivot()
                .prepare(
                        new Pivot.Settings(
                                names(by),
                                name(on),
                                name(value),
                                pairs(Harness::name, columns),
                                summary == null ? null : name(summary),
                                List.of(),
                                others),
                        step);
    }

    List<Batch> through(Source.Plan source, Transform.Plan node) {
        List<Batch> result = new ArrayList<>();
        step.run(source, node, Harness.into(result));
        return result;
    }

    List<Batch> through(Source.Plan left, Source.Plan right, Junction.Plan junction) {
        List<Batch> result = new ArrayList<>();
        step.run(node("a", left), node("b", right), node("c", junction, "a", "b"), node("", Harness.into(result)));
        return result;
    }

    /** Each row's values, with decimals less their trailing zeros. */
    static List<String> lines(List<Batch> batches) {
        List<String> lines = new ArrayList<>();
        for (Batch batch : batches) {
            for (int row = 0; row < batch.size(); row++) {
                StringJoiner line = new StringJoiner(",");
                for (Vector vector : batch.vectors()) {
                    line.add(
                            vector.boxed(row) instanceof BigDecimal number
                                    ? number.stripTrailingZeros().toPlainString()
                                    : vector.text(row));
                }
                lines.add(line.toString());
            }
        }
        return lines;
    }
}

package io.pumphouse.pump.totals;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.pump.keys.KeyEncoder;
import io.pumphouse.pump.keys.KeyNumbers;
import io.pumphouse.pump.keys.Keys;
import io.pumphouse.pump.spill.MemoryBudget;
import io.pumphouse.pump.spill.Packed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntPredicate;

/** The groups that the rows or the totals name, numbered in the order of their coming. Letter case makes no difference. */
final class Groups implements AutoCloseable {
    private static final int BYTES_PER_GROUP = 250;
    private static final int BYTES_PER_FIGURE = 150;

    private final Figures figures;
    private final KeyEncoder encoder;
    private final KeyNumbers numbers = new KeyNumbers();
    private final List<Group> groups = new ArrayList<>();
    private final MemoryBudget.Share memory = MemoryBudget.shared().newShare();

    Groups(Figures figures) {
        this.figures = figures;
        encoder = new KeyEncoder(Collections.nCopies(figures.rowKeys.size(), new KeyEncoder.Order(false, false, true)));
    }

    /** The group of each row, or {@link KeyNumbers#ABSENT} for those that do not count. */
    int[] of(Batch batch, List<Vector> key, IntPredicate counts) {
        Packed keys = key.isEmpty() ? null : encoder.encode(key, batch.size());
        int[] found = new int[batch.size()];
        int known = groups.size();
        for (int row = 0; row < found.length; row++) {
            if (!counts.test(row)) {
                found[row] = KeyNumbers.ABSENT;
            } else if (keys != null) {
                found[row] = numbers.numberOf(keys, row, true);
            }
            if (found[row] == groups.size()) {
                groups.add(new Group(label(key, row), figures.all.size()));
            }
        }
        if (groups.size() > known) {
            checkMemory();
        }
        return found;
    }

    private String label(List<Vector> key, int row) {
        StringJoiner label = new StringJoiner(" with ", " for ", "").setEmptyValue("");
        for (int i = 0; i < key.size(); i++) {
            label.add(Keys.describe(figures.rowKeys.get(i).heading(), key.get(i).text(row)));
        }
        return label.toString();
    }

    /** The limit is fixed, so that other runs cannot fail this one. They are told, and go to disk sooner. */
    private void checkMemory() {
        long bytes =
                2 * numbers.bytes() + groups.size() * (BYTES_PER_GROUP + (long) BYTES_PER_FIGURE * figures.all.size());
        memory.hold(bytes);
        if (bytes > Runtime.getRuntime().maxMemory() / 4) {
            throw new PumphouseException(
                    ErrorCode.LIMIT_EXCEEDED,
                    null,
                    "the groups have outgrown a quarter of Java's memory; use fewer, or compare them with 'aggregate' and 'join', which go to disk");
        }
    }

    Group get(int number) {
        return groups.get(number);
    }

    int size() {
        return groups.size();
    }

    @Override
    public void close() {
        memory.close();
    }
}

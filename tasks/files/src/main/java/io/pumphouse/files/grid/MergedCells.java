package io.pumphouse.files.grid;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.LongVector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Gives every cell of a merged range the value of its top left one. */
final class MergedCells {
    private final Map<Long, List<Range>> rangesByRow = new HashMap<>();
    // Those whose first row has been read and not yet passed, from the top down.
    private final Queue<Merge> waiting =
            new PriorityQueue<>(Comparator.comparingLong(merge -> merge.range().firstRow()));
    private final Map<Integer, Merge> byColumn = new HashMap<>();

    private record Merge(Range range, CellVector value) {}

    MergedCells(List<Range> ranges) {
        ranges.forEach(range -> rangesByRow
                .computeIfAbsent(range.firstRow(), row -> new ArrayList<>(1))
                .add(range));
    }

    /** Takes the values of the ranges that start in these rows. */
    void note(Cells block) {
        for (int row = 0; row < block.rows() && !rangesByRow.isEmpty(); row++) {
            for (Range range : requireNonNullElse(rangesByRow.remove(block.number(row)), List.<Range>of())) {
                if (range.firstColumn() >= 0 && !block.isBlank(row, range.firstColumn())) {
                    waiting.add(new Merge(range, block.single(row, range.firstColumn())));
                }
            }
        }
    }

    /** Replaces each vector that has cells to fill. They are the grid's columns from {@code firstColumn} on. */
    void fill(List<CellVector> vectors, int firstColumn, LongVector numbers) {
        Map<Integer, @Nullable CellVector[]> fillings = new HashMap<>();
        for (int row = 0; row < numbers.size() && !(waiting.isEmpty() && byColumn.isEmpty()); row++) {
            long number = numbers.get(row);
            while (!waiting.isEmpty() && waiting.element().range().firstRow() <= number) {
                Merge merge = waiting.remove();
                int end = Math.min(merge.range().endColumn() - firstColumn, vectors.size());
                for (int index = Math.max(0, merge.range().firstColumn() - firstColumn); index < end; index++) {
                    byColumn.put(index, merge);
                }
            }
            byColumn.values().removeIf(merge -> merge.range().lastRow() < number);
            for (Map.Entry<Integer, Merge> entry : byColumn.entrySet()) {
                fillings.computeIfAbsent(entry.getKey(), index -> new CellVector[numbers.size()])[row] =
                        entry.getValue().value();
            }
        }
        fillings.forEach((index, values) -> vectors.set(index, filled(vectors.get(index), values)));
    }

    private static CellVector filled(CellVector own, @Nullable CellVector[] values) {
        CellVector filled = new CellVector(own.size(), own.source());
        for (int row = 0; row < own.size(); row++) {
            CellVector value = values[row];
            filled.copy(row, value == null ? own : value, value == null ? row : 0);
        }
        return filled;
    }
}

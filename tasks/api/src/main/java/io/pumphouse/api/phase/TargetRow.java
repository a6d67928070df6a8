package io.pumphouse.api.phase;

import io.pumphouse.api.convert.ColumnDeclaration;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.rows.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The row that a phase fills. A column that is not set has the source row's value if it passes through, else null. */
public final class TargetRow {
    private static final Origin NO_SOURCE = new Origin("a row with no source row", null);

    private final List<TargetColumn> columns = new ArrayList<>();
    private final Schema schema;
    private final int[] sourceRows = new int[Batch.TARGET_ROWS];
    private @Nullable SourceRow source;
    private @Nullable Batch sourceOfWaiting;
    private int waiting;
    private boolean pending;
    private boolean holding;

    TargetRow(Schema input, TargetColumns shape) {
        for (int i = 0; shape.passThrough() && i < input.size(); i++) {
            columns.add(new TargetColumn(
                    input.column(i).name(), ColumnDeclaration.of(input.column(i).type()), i));
        }
        shape.columns().forEach((name, declared) -> {
            int index = shape.passThrough() ? input.find(name).orElse(-1) : -1;
            TargetColumn column = new TargetColumn(name.text(), declared, index);
            if (index < 0) {
                columns.add(column);
            } else {
                columns.set(index, column);
            }
        });
        schema = new Schema(columns.stream().map(TargetColumn::column).toList());
    }

    public Schema schema() {
        return schema;
    }

    public ColumnDeclaration declaration(int column) {
        return columns.get(column).declared();
    }

    /** Converts the value to the column's type, and fails if that would change it. */
    public void set(int column, Value value) {
        columns.get(column).set(value);
        pending = true;
    }

    public Value get(int column) {
        return columns.get(column).get(source);
    }

    /** Whether it has been set or held since it was last written. */
    public boolean isPending() {
        return pending;
    }

    void follow(@Nullable SourceRow row) {
        source = row;
    }

    void hold() {
        columns.forEach(TargetColumn::hold);
        holding = true;
        pending = true;
    }

    /** Goes back to the values that are held, if any. */
    void revert() {
        columns.forEach(TargetColumn::revert);
        pending = holding;
    }

    void settle() {
        for (TargetColumn column : columns) {
            column.settle(source);
        }
    }

    /** Adds the row to those that wait, which must all come from one source batch. Its values stay. */
    void write() {
        columns.forEach(TargetColumn::write);
        if (source != null) {
            sourceOfWaiting = source.batch();
        }
        sourceRows[waiting++] = source == null ? -1 : source.row();
        pending = false;
        holding = false;
    }

    int waiting() {
        return waiting;
    }

    Batch drain() {
        int[] rows = Arrays.copyOf(sourceRows, waiting);
        Batch from = sourceOfWaiting;
        LongVector numbers = new LongVector(DataType.LONG, rows.length);
        for (int i = 0; i < rows.length; i++) {
            numbers.set(i, from == null || rows[i] < 0 ? 0 : from.rowNumber(rows[i]));
        }
        waiting = 0;
        sourceOfWaiting = null;
        List<Vector> vectors =
                columns.stream().map(column -> column.drain(from, rows)).toList();
        return new Batch(schema, vectors, from == null ? NO_SOURCE : from.origin(), numbers);
    }
}

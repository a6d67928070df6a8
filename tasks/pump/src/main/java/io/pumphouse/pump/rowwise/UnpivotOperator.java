package io.pumphouse.pump.rowwise;

import io.pumphouse.api.component.Output;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.convert.Conversion;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes a row for each group of columns, in the order of the input's rows. */
final class UnpivotOperator implements Transform.Operator {
    /** The columns that give one row its values. */
    record Group(String label, List<Integer> columns) {}

    private final Schema schema;
    private final List<Integer> kept;
    private final List<Group> groups;
    private final boolean keepNulls;
    private final Vector labels;

    // By value column, and then by group.
    private final Conversion[][] conversions;

    // One source for each set of file columns, since a spelling is settled once for each source.
    private final Map<List<CellVector.@Nullable Source>, Optional<CellVector.Source>> pools = new HashMap<>();

    UnpivotOperator(Schema input, Schema schema, List<Integer> kept, List<Group> groups, boolean keepNulls) {
        this.schema = schema;
        this.kept = kept;
        this.groups = groups;
        this.keepNulls = keepNulls;
        labels = Vector.of(DataType.STRING, groups.stream().map(Group::label).toList());
        conversions = new Conversion[groups.get(0).columns().size()][groups.size()];
        for (int value = 0; value < conversions.length; value++) {
            for (int group = 0; group < groups.size(); group++) {
                Column own = input.column(groups.get(group).columns().get(value));
                conversions[value][group] = Conversions.between(own.type(), typeOf(value), own.name());
            }
        }
    }

    private DataType typeOf(int value) {
        return schema.column(kept.size() + 1 + value).type();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public void accept(Batch batch, Output output) {
        RowErrors errors = new RowErrors();
        List<Vector> values = new ArrayList<>();
        for (int value = 0; value < conversions.length; value++) {
            values.add(stack(batch, value, errors));
        }
        if (!errors.isEmpty()) {
            output.reject(batch, errors);
        }
        int[] cells = new int[Batch.TARGET_ROWS + groups.size()];
        int count = 0;
        for (int row : errors.goodRows(batch.size())) {
            if (count >= Batch.TARGET_ROWS) {
                output.emit(rowsOf(Arrays.copyOf(cells, count), batch, values));
                count = 0;
            }
            int before = count;
            for (int cell = row; cell < groups.size() * batch.size(); cell += batch.size()) {
                if (keepNulls || hasValue(values, cell)) {
                    cells[count++] = cell;
                }
            }
            if (count == before) {
                output.filtered(1);
            }
        }
        output.emit(rowsOf(Arrays.copyOf(cells, count), batch, values));
    }

    /** One value column's cells, group after group. */
    private Vector stack(Batch batch, int value, RowErrors errors) {
        List<Vector> parts = new ArrayList<>();
        if (typeOf(value).equals(DataType.CELL)) {
            // The whole takes the source of its first part.
            parts.add(new CellVector(0, pooled(batch, value)));
        }
        for (int group = 0; group < groups.size(); group++) {
            parts.add(conversions[value][group].apply(
                    batch.vector(groups.get(group).columns().get(value)), errors));
        }
        return Vector.concat(typeOf(value), parts);
    }

    private CellVector.@Nullable Source pooled(Batch batch, int value) {
        List<Vector> parts = groups.stream()
                .map(group -> batch.vector(group.columns().get(value)))
                .toList();
        List<CellVector.@Nullable Source> sources = new ArrayList<>();
        parts.forEach(part -> sources.add(((CellVector) part).source()));
        return pools.computeIfAbsent(sources, absent -> Optional.ofNullable(PooledCells.of(parts)))
                .orElse(null);
    }

    private static boolean hasValue(List<Vector> values, int cell) {
        for (Vector value : values) {
            if (!value.isNull(cell)) {
                return true;
            }
        }
        return false;
    }

    private Batch rowsOf(int[] cells, Batch batch, List<Vector> values) {
        int[] rows = new int[cells.length];
        int[] groupOfRow = new int[cells.length];
        for (int i = 0; i < cells.length; i++) {
            rows[i] = cells[i] % batch.size();
            groupOfRow[i] = cells[i] / batch.size();
        }
        List<Vector> vectors = new ArrayList<>(schema.size());
        kept.forEach(column -> vectors.add(batch.vector(column).take(rows)));
        vectors.add(labels.take(groupOfRow));
        values.forEach(value -> vectors.add(value.take(cells)));
        return batch.with(Schema.EMPTY, List.of()).take(rows).with(schema, vectors);
    }
}

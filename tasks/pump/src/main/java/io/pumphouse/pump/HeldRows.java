package io.pumphouse.pump;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.api.settings.Name;
import java.util.ArrayList;
import java.util.List;

/** Gathers some columns of many batches into one batch. */
final class HeldRows {
    private final int[] indexes;
    private final List<Column> columns = new ArrayList<>();
    private final List<List<Vector>> parts = new ArrayList<>();
    private final List<Vector> rowNumbers = new ArrayList<>();
    private Origin origin = new Origin("no rows", null);

    HeldRows(Schema schema, List<Name> names) {
        indexes = new int[names.size()];
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = schema.indexOf(names.get(i));
            columns.add(schema.column(indexes[i]));
            parts.add(new ArrayList<>());
        }
    }

    void add(Batch batch) {
        origin = batch.origin();
        for (int i = 0; i < indexes.length; i++) {
            parts.get(i).add(batch.vector(indexes[i]));
        }
        LongVector numbers = new LongVector(DataType.LONG, batch.size());
        for (int row = 0; row < batch.size(); row++) {
            numbers.set(row, batch.rowNumber(row));
        }
        rowNumbers.add(numbers);
    }

    Batch toBatch() {
        List<Vector> vectors = new ArrayList<>();
        for (int i = 0; i < indexes.length; i++) {
            vectors.add(Vector.concat(columns.get(i).type(), parts.get(i)));
        }
        return new Batch(new Schema(columns), vectors, origin, (LongVector) Vector.concat(DataType.LONG, rowNumbers));
    }
}

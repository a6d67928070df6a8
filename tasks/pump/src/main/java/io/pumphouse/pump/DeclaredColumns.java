package io.pumphouse.pump;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Output;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.convert.ColumnDeclaration;
import io.pumphouse.api.convert.Conversion;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.api.settings.Name;
import java.util.ArrayList;
import java.util.List;

/**
 * A source's declarations, fitted to its columns.
 *
 * @param schema the columns of {@code input}, then the optional ones that it lacks
 */
public record DeclaredColumns(Schema input, Schema schema, List<Found> found) {
    record Found(int index, Name name, ColumnDeclaration declaration) {}

    /** One run's conversion. It emits one batch for each that it is given. */
    public Transform.Operator open() {
        Conversion[] conversions = new Conversion[found.size()];
        for (int i = 0; i < conversions.length; i++) {
            Found column = found.get(i);
            Column own = input.column(column.index());
            try {
                conversions[i] = Conversions.between(own.type(), column.declaration(), own.name());
            } catch (PumphouseException mismatch) {
                throw mismatch.orAt(column.name().location());
            }
        }
        return new Mapper(schema, (batch, output) -> convert(batch, conversions, output));
    }

    private Batch convert(Batch batch, Conversion[] conversions, Output output) {
        List<Vector> vectors = new ArrayList<>(batch.vectors());
        RowErrors errors = new RowErrors();
        for (int i = 0; i < conversions.length; i++) {
            int index = found.get(i).index();
            vectors.set(index, conversions[i].apply(batch.vector(index), errors));
        }
        for (int absent = input.size(); absent < schema.size(); absent++) {
            vectors.add(new Value(schema.column(absent).type(), null).repeat(batch.size()));
        }
        return Rejections.sift(batch, batch.with(schema, vectors), errors, output);
    }
}

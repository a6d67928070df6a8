package io.pumphouse.engine.model;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.convert.ColumnDeclaration;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.rows.Vector;

/** Changes the type of single values. Failures have no location. */
public final class Values {
    private Values() {}

    public static Value convert(Value value, DataType type) {
        if (value.boxed() == null || value.type().equals(type)) {
            return new Value(type, value.boxed());
        }
        if (value.type().kind() == DataType.Kind.CELL) {
            return Conversions.parse(value.text(), ColumnDeclaration.of(type));
        }
        RowErrors errors = new RowErrors();
        Vector converted = Conversions.between(value.type(), type, null).apply(value.repeat(1), errors);
        if (!errors.isEmpty()) {
            RowErrors.RowError error = errors.list().get(0);
            throw new PumphouseException(error.code(), null, error.problem());
        }
        return converted.value(0);
    }
}

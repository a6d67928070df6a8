package io.pumphouse.engine.model;

import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.convert.ColumnDeclaration;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Rowset;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.api.settings.Name;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Changes the type of values and of rows. Most failures have no location. */
public final class Values {
    private Values() {}

    public static Schema schema(Map<String, DataType> columns) {
        return new Schema(columns.entrySet().stream()
                .map(column -> new Column(column.getKey(), column.getValue()))
                .toList());
    }

    /** These columns of the rows, found by name. A list's one column is the first, whatever its name. */
    public static Rowset select(Rowset rows, Map<String, DataType> columns, Location location) {
        Schema wanted = schema(columns);
        if (wanted.equals(rows.schema()) || rows.rows().isEmpty()) {
            return new Rowset(wanted, rows.rows());
        }
        boolean isList = wanted.size() == 1 && rows.schema().names().equals(List.of(Variable.ITEM));
        int[] indexes = wanted.names().stream()
                .map(name -> new Name(name, location))
                .mapToInt(name -> isList || name.text().equals(Variable.ITEM)
                        ? rows.schema().find(name).orElse(0)
                        : rows.schema().indexOf(name))
                .toArray();
        return new Rowset(
                wanted,
                rows.rows().stream()
                        .map(row -> IntStream.range(0, indexes.length)
                                .mapToObj(i -> convert(
                                        row.get(indexes[i]), wanted.column(i).type()))
                                .toList())
                        .toList());
    }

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

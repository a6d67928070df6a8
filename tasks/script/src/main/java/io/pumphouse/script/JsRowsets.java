package io.pumphouse.script;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Rowset;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.NativeArray;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;

/** Makes a list from an array of values, and a rowset from an array of objects. */
final class JsRowsets {
    private static final String ITEM = "item";

    private JsRowsets() {}

    static Rowset fromScript(@Nullable Object given) {
        if (!(given instanceof NativeArray array) || array.getLength() > Rowset.MOST_ROWS) {
            throw new PumphouseException(
                    ErrorCode.BAD_VALUE, null, "a list or rowset takes an array of at most 1,000,000 items; give one");
        }
        List<Map<String, Value>> items = new ArrayList<>();
        Map<String, DataType> types = new LinkedHashMap<>();
        for (int i = 0; i < array.getLength(); i++) {
            Map<String, Value> item = fields(array.get(i, array));
            item.forEach((name, value) ->
                    types.merge(name, value.boxed() == null ? DataType.CELL : value.type(), JsRowsets::wider));
            items.add(item);
        }
        if (types.isEmpty()) {
            types.put(ITEM, DataType.STRING);
        }
        types.replaceAll((name, type) -> type.equals(DataType.CELL) ? DataType.STRING : type);
        List<Column> columns = types.entrySet().stream()
                .map(type -> new Column(type.getKey(), type.getValue()))
                .toList();
        List<List<Value>> rows = new ArrayList<>();
        for (Map<String, Value> item : items) {
            rows.add(columns.stream()
                    .map(column -> Conversions.one(
                            item.getOrDefault(column.name(), Value.of(null)).repeat(1), column.type()))
                    .toList());
        }
        return new Rowset(new Schema(columns), rows);
    }

    private static Map<String, Value> fields(@Nullable Object item) {
        if (!(item instanceof Scriptable object) || !object.getClassName().equals("Object")) {
            return Map.of(ITEM, JsValues.fromScript(item, null));
        }
        Map<String, Value> fields = new LinkedHashMap<>();
        for (Object id : object.getIds()) {
            fields.put(
                    id.toString(),
                    JsValues.fromScript(ScriptRuntime.getObjectElem(object, id, Context.getCurrentContext()), null));
        }
        return fields;
    }

    /** A cell stands for a column that has held only nulls. */
    private static DataType wider(DataType one, DataType other) {
        if (one.equals(other) || other.equals(DataType.CELL)) {
            return one;
        }
        if (one.equals(DataType.CELL)) {
            return other;
        }
        return one.kind().isNumber() && other.kind().isNumber() ? DataType.DECIMAL : DataType.STRING;
    }
}

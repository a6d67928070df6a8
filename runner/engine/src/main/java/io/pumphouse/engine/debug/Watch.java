package io.pumphouse.engine.debug;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Formula;
import io.pumphouse.engine.Json;
import io.pumphouse.engine.model.Held;
import io.pumphouse.expression.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value at a pause, as it is shown. {@code problem} says why an expression has none. */
public record Watch(
        String name,
        String type,
        @Nullable String value,
        @Nullable String problem) {
    private static final int ROWS_SHOWN = 20;

    public static List<Watch> all(Map<String, Held> values) {
        return values.entrySet().stream()
                .map(entry -> of(entry.getKey(), entry.getValue()))
                .toList();
    }

    public static Watch evaluate(String expression, Map<String, Held> values) {
        Map<String, Value> single = new HashMap<>();
        Map<String, DataType> types = new HashMap<>();
        values.forEach((name, held) -> {
            if (held instanceof Held.One one) {
                single.put(name, one.value());
                types.put(name, one.value().type());
            }
        });
        try {
            Formula formula = new Formula(expression, new Location.InText("watch", 1, 1));
            return of(
                    expression,
                    new Held.One(Expression.parse(formula)
                            .compile(types)
                            .evaluate(name -> requireNonNull(single.get(name)))));
        } catch (PumphouseException e) {
            return new Watch(expression, "", null, e.problem());
        }
    }

    private static Watch of(String name, Held held) {
        if (held instanceof Held.One one) {
            return new Watch(
                    name,
                    one.value().type().toString(),
                    DebugSession.shorten(one.value().text()),
                    null);
        }
        List<List<Value>> rows = ((Held.Rows) held).rowset().rows();
        String first = Json.write(rows.stream()
                .limit(ROWS_SHOWN)
                .map(row -> row.stream().map(Value::text).toList())
                .toList());
        return new Watch(name, rows.size() + " rows", DebugSession.shorten(first), null);
    }
}

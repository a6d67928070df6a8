package io.pumphouse.app.testing;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Rowset;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Name;
import io.pumphouse.api.settings.Sql;
import io.pumphouse.engine.Json;
import io.pumphouse.engine.model.Values;
import io.pumphouse.engine.yaml.Binder;
import io.pumphouse.engine.yaml.Interpolation;
import io.pumphouse.engine.yaml.Yaml;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The rows that a test gives a table, or expects of it. */
record TestRows(Name named, Sandbox.TableIn place, List<Map<Name, Yaml>> rows) {
    private static final int MOST_SHOWN = 20;

    void insert() {
        Database database = place.database();
        Schema schema = describe();
        for (Map<Name, Yaml> row : rows) {
            StringJoiner columns = new StringJoiner(", ");
            StringJoiner binds = new StringJoiner(", ");
            Map<String, Value> values = new HashMap<>();
            row.forEach((name, written) -> {
                Column column = schema.column(schema.indexOf(name));
                String bind = "v" + values.size();
                columns.add(database.quote(column.name()));
                binds.add(":" + bind);
                values.put(bind, value(written, column.type()));
            });
            Location line = row.keySet().stream().findFirst().orElse(named).location();
            database.executeDirectly(
                    new Sql("insert into " + place.table() + " (" + columns + ") values (" + binds + ")", line),
                    bind -> requireNonNull(values.get(bind)),
                    result -> {});
        }
    }

    /** What differs, as lines: - for a row that is missing, + for one too many. A column that a row omits is null. */
    List<String> difference() {
        if (rows.isEmpty() && place.database().findTable(place.table()).isEmpty()) {
            return List.of(
                    named.location() + ": there is no table " + named + "; check its name, or make it under 'given'");
        }
        Rowset actual;
        try (RowReader reader = place.database().read(place.table(), List.of())) {
            actual = Rowset.read(reader);
        }
        Schema schema = actual.schema();
        List<Integer> columns = rows.isEmpty()
                ? IntStream.range(0, schema.size()).boxed().toList()
                : rows.stream()
                        .flatMap(row -> row.keySet().stream())
                        .map(schema::indexOf)
                        .distinct()
                        .toList();
        Map<String, Integer> surplus = new LinkedHashMap<>();
        for (Map<Name, Yaml> row : rows) {
            Map<Integer, Value> values = new HashMap<>();
            row.forEach((name, written) -> values.put(
                    schema.indexOf(name),
                    value(written, schema.column(schema.indexOf(name)).type())));
            surplus.merge(
                    spell(columns, schema, column -> values.getOrDefault(column, Value.of(null))), -1, Integer::sum);
        }
        actual.rows().forEach(row -> surplus.merge(spell(columns, schema, row::get), 1, Integer::sum));
        List<String> missing = new ArrayList<>();
        List<String> extra = new ArrayList<>();
        surplus.forEach(
                (row, count) -> (count < 0 ? missing : extra).addAll(Collections.nCopies(Math.abs(count), row)));
        return report(named.location() + ": the rows of " + named, missing, extra);
    }

    static List<String> report(String subject, List<String> missing, List<String> extra) {
        List<String> lines = new ArrayList<>();
        if (!missing.isEmpty() || !extra.isEmpty()) {
            lines.add(subject + " differ: " + missing.size() + " missing (-), " + extra.size() + " unexpected (+)");
            missing.stream().limit(MOST_SHOWN).forEach(row -> lines.add("  - " + row));
            extra.stream().limit(MOST_SHOWN).forEach(row -> lines.add("  + " + row));
        }
        return lines;
    }

    /** As a test file would write it. */
    static String quoted(String text) {
        return text.matches("[\\p{L}\\p{N}_-]([\\p{L}\\p{N}_.@/ -]*[\\p{L}\\p{N}_.])?") && !text.equals("null")
                ? text
                : Json.write(text);
    }

    private Schema describe() {
        if (place.database().findTable(place.table()).isEmpty()) {
            throw new PumphouseException(
                    ErrorCode.UNKNOWN_TABLE,
                    named.location(),
                    "there is no table " + named + " yet; make it under 'sql' or 'runs'");
        }
        return place.database().describe(place.table());
    }

    private static String spell(List<Integer> columns, Schema schema, IntFunction<Value> values) {
        return columns.stream()
                .map(column -> schema.column(column).name() + ": " + spell(values.apply(column)))
                .collect(Collectors.joining(", ", "{ ", " }"));
    }

    /** One spelling for each value, so that 1.50 is 1.5, and an instant is itself in any zone. */
    private static String spell(Value value) {
        if (value.boxed() instanceof BigDecimal number) {
            return number.stripTrailingZeros().toPlainString();
        }
        if (value.boxed() instanceof OffsetDateTime time) {
            return quoted(time.toInstant().toString());
        }
        String text = value.text();
        return text == null ? "null" : quoted(text);
    }

    /** Numbers skip the readers of files, which would ask whether 1.234 has a thousands mark. */
    private static Value value(Yaml written, DataType type) {
        DataType known = type.kind() == DataType.Kind.CELL ? DataType.STRING : type;
        if (written.isNull()) {
            return new Value(known, null);
        }
        String text = new Binder(Interpolation.NONE).bind(written, String.class);
        try {
            return switch (known.kind()) {
                case DECIMAL -> new Value(known, new BigDecimal(text));
                case DOUBLE -> new Value(known, Double.valueOf(text));
                case STRING, CELL, BOOLEAN, INT, LONG, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, UUID, BINARY ->
                    Values.convert(Value.of(text), known);
            };
        } catch (NumberFormatException e) {
            throw new PumphouseException(
                    ErrorCode.BAD_VALUE,
                    written.location(),
                    RowErrors.quote(text) + " is not a number; write it as in 1234.5",
                    e);
        } catch (PumphouseException e) {
            throw e.orAt(written.location());
        }
    }
}

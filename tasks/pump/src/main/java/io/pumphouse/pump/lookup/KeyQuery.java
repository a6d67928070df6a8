package io.pumphouse.pump.lookup;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.connection.Queries;
import io.pumphouse.api.convert.Conversion;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.api.settings.Name;
import io.pumphouse.pump.keys.Keys;
import io.pumphouse.pump.spill.HeldBatches;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Asks a table for the rows of many keys at once, which go as bind parameters. */
final class KeyQuery {
    // Within every database's limits on parameters, on the length of a list and on the depth of an expression.
    private static final int MOST_PARAMETERS = 500;

    private final Queries queries;
    private final Name table;
    private final Schema columns;
    private final boolean nullsMatch;
    private final int[] asked;
    private final List<String> quotedNames = new ArrayList<>();
    private final List<Conversion> toTableTypes = new ArrayList<>();

    KeyQuery(Database database, Queries queries, Name table, Schema columns, Matching matching) {
        this.queries = queries;
        this.table = table;
        this.columns = columns;
        nullsMatch = matching.settings().nullsMatch();
        List<Column> key = columns.columns().subList(matching.taken().size(), columns.size());
        asked = IntStream.range(0, matching.keys().size())
                .filter(i ->
                        comparesAlike(key.get(i).type(), matching.keys().get(i).type()))
                .toArray();
        if (asked.length == 0) {
            throw new PumphouseException(
                    ErrorCode.TYPE_MISMATCH,
                    table.location(),
                    "the database cannot be asked for " + matching.keys().get(0).type() + " keys in '"
                            + key.get(0).name() + "', which is " + key.get(0).type()
                            + ", and be sure to find them; remove 'cache'");
        }
        for (int i : asked) {
            DataType type = DataType.of(key.get(i).type().kind());
            quotedNames.add(database.quote(key.get(i).name()));
            toTableTypes.add(Conversions.between(matching.keys().get(i).type(), type, null));
        }
    }

    /** Not so where a value has several spellings: '007' as a number, or a time in a database that keeps it as text. */
    private static boolean comparesAlike(DataType column, DataType compared) {
        return Keys.isText(column)
                ? column.kind() == DataType.Kind.STRING && Keys.isText(compared)
                : !column.kind().hasTimeOfDay();
    }

    int keySize() {
        return asked.length;
    }

    int mostKeys() {
        return Math.max(1, MOST_PARAMETERS / asked.length);
    }

    /** The columns of a key that the database is asked for. The rest are compared among the rows that it gives. */
    List<Vector> askedPart(List<Vector> key) {
        return Keys.pick(key, asked);
    }

    void fetch(List<Vector> askedPart, int[] rows, Consumer<Batch> found) {
        RowErrors misfits = new RowErrors();
        List<Vector> key = new ArrayList<>();
        for (Vector column : askedPart) {
            key.add(toTableTypes.get(key.size()).apply(column.take(rows), misfits));
        }
        Map<String, Value> parameters = new HashMap<>();
        String condition = condition(key, misfits.goodRows(rows.length), parameters);
        if (condition.isEmpty()) {
            return;
        }
        List<String> names = columns.names().stream().distinct().toList();
        int[] places = columns.names().stream().mapToInt(names::indexOf).toArray();
        try (RowReader reader = queries.read(table, names, condition, name -> requireNonNull(parameters.get(name)))) {
            if (!Keys.pick(reader.schema().columns(), places).equals(columns.columns())) {
                throw new PumphouseException(
                        ErrorCode.TYPE_MISMATCH,
                        table.location(),
                        "the columns of '" + table + "' were (" + columns + "), and for some keys are ("
                                + reader.schema() + "); remove 'cache'");
            }
            for (Batch batch = HeldBatches.next(reader); batch != null; batch = HeldBatches.next(reader)) {
                found.accept(batch.with(columns, Keys.pick(batch.vectors(), places)));
            }
        }
    }

    private String condition(List<Vector> key, int[] rows, Map<String, Value> parameters) {
        StringJoiner any = new StringJoiner(" or ");
        StringJoiner list = new StringJoiner(", ");
        for (int row : rows) {
            boolean hasNull = Keys.hasNull(key, row);
            if (key.size() == 1 && !hasNull) {
                list.add(bind(key.get(0).value(row), parameters));
            } else if (nullsMatch || !hasNull) {
                StringJoiner all = new StringJoiner(" and ", "(", ")");
                for (int i = 0; i < key.size(); i++) {
                    Vector column = key.get(i);
                    all.add(quotedNames.get(i)
                            + (column.isNull(row) ? " is null" : " = " + bind(column.value(row), parameters)));
                }
                any.add(all.toString());
            }
        }
        if (list.length() > 0) {
            any.add(quotedNames.get(0) + " in (" + list + ")");
        }
        return any.toString();
    }

    private static String bind(Value value, Map<String, Value> parameters) {
        String name = "key" + parameters.size();
        parameters.put(name, value);
        return ":" + name;
    }
}

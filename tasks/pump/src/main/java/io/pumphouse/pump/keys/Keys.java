package io.pumphouse.pump.keys;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.api.settings.Name;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the nodes that compare rows share. */
public final class Keys {
    private Keys() {}

    public static boolean isText(DataType type) {
        return type.kind() == DataType.Kind.CELL || type.kind() == DataType.Kind.STRING;
    }

    /** Refuses a file's undeclared column, in which 10 would come before 9. {@code work} is the message's subject. */
    public static void requireDeclared(Column column, Location place, String work, String... types) {
        if (column.type().kind() == DataType.Kind.CELL) {
            throw new PumphouseException(
                    ErrorCode.TYPE_MISMATCH,
                    place,
                    work + " needs to know the type of column '" + column.name()
                            + "'; declare it under read, as in columns: { " + Names.asKey(column.name()) + ": "
                            + String.join(" } or { " + Names.asKey(column.name()) + ": ", types) + " }");
        }
    }

    public static void requireOrdered(Column column, Location place, String work) {
        requireDeclared(column, place, work, "decimal", "date", "string");
    }

    public static void requireMatch(Map<Name, Name> match, String left, String right) {
        if (match.isEmpty()) {
            throw new PumphouseException(
                    ErrorCode.MISSING_SETTING,
                    null,
                    "nothing says which rows match; give 'match: { " + left + " column: " + right + " column }'");
        }
    }

    /** Adds a column to those of a node's result, unless its name is taken. */
    public static void addColumn(List<Column> columns, Name name, DataType type, String mend) {
        if (new Schema(columns).find(name).isPresent()) {
            throw new PumphouseException(
                    ErrorCode.AMBIGUOUS_COLUMN,
                    name.location(),
                    "the rows already have a column '" + name + "'; " + mend);
        }
        columns.add(new Column(name.text(), type));
    }

    public static int[] indexes(Schema schema, Collection<Name> names) {
        int[] indexes = new int[names.size()];
        int next = 0;
        for (Name name : names) {
            indexes[next++] = schema.indexOf(name);
        }
        return indexes;
    }

    public static <T extends @Nullable Object> List<T> pick(List<T> all, int[] indexes) {
        List<T> picked = new ArrayList<>(indexes.length);
        for (int index : indexes) {
            picked.add(all.get(index));
        }
        return picked;
    }

    /** The rows from {@code from} to {@code to}. */
    public static Batch slice(Batch batch, int from, int to) {
        return to - from == batch.size()
                ? batch
                : batch.take(IntStream.range(from, to).toArray());
    }

    /** The same rows with more columns. */
    public static Batch widen(Batch batch, Schema wider, List<? extends Vector> more) {
        List<Vector> vectors = new ArrayList<>(batch.vectors());
        vectors.addAll(more);
        return batch.with(wider, vectors);
    }

    public static boolean hasNull(List<Vector> key, int row) {
        for (int i = 0; i < key.size(); i++) {
            if (key.get(i).isNull(row)) {
                return true;
            }
        }
        return false;
    }

    /** As in {@code region 'north' with an empty year}. */
    public static String describe(Batch batch, int[] key, int row) {
        StringJoiner parts = new StringJoiner(" with ");
        for (int column : key) {
            parts.add(describe(
                    batch.schema().column(column).name(), batch.vector(column).text(row)));
        }
        return parts.toString();
    }

    public static String describe(String column, @Nullable String value) {
        return value == null ? "an empty " + column : column + " " + RowErrors.quote(value);
    }

    /** For rows that cannot be left out without changing the result for others. */
    public static void failOnFirst(RowErrors errors, Batch batch) {
        if (!errors.isEmpty()) {
            RowErrors.RowError first = errors.list().get(0);
            throw new PumphouseException(first.code(), batch.locate(first.row(), first.column()), first.problem());
        }
    }
}

package io.pumphouse.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Columns of one table that refer, pair by pair, to columns of another. */
public record ForeignKey(TableName table, List<String> columns, List<String> referenced) {
    /** Runs a query whose rows give a schema or null, a table, the key's name, a column and the one it refers to. */
    public static List<ForeignKey> list(Connection connection, String query, @Nullable String... values)
            throws SQLException {
        Map<List<Object>, ForeignKey> keys = new LinkedHashMap<>();
        Jdbc.forEach(connection, query, Arrays.asList(values), row -> {
            TableName table = new TableName(row.getString(1), row.getString(2));
            add(keys, table, row.getString(3), row.getString(4), row.getString(5));
        });
        return List.copyOf(keys.values());
    }

    /** Adds a pair of columns to the key of this name. */
    public static void add(
            Map<List<Object>, ForeignKey> keys, TableName table, String name, String column, String referenced) {
        ForeignKey key = keys.computeIfAbsent(
                List.of(table, name), absent -> new ForeignKey(table, new ArrayList<>(), new ArrayList<>()));
        key.columns().add(column);
        key.referenced().add(referenced);
    }
}

package io.pumphouse.database.journal;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.connection.Table.TableColumn;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Name;
import io.pumphouse.database.Jdbc;
import io.pumphouse.database.StoredTable;
import io.pumphouse.database.TableChanges;
import io.pumphouse.database.Workbench;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds, makes and queries the tables that Pumphouse keeps in a destination. */
record OwnTables(Workbench bench) {
    interface RowMapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    static Name name(String table) {
        return new Name(table, Location.named("table " + table));
    }

    Optional<StoredTable> find(String table) throws SQLException {
        return bench.dialect().lockTable(bench.connection(), name(table));
    }

    void ensure(String table, Schema columns, List<String> key) throws SQLException {
        if (find(table).isEmpty()) {
            try {
                new TableChanges(bench).create(name(table), columns, key);
            } catch (SQLException e) {
                throw cannotCreate(table, e);
            }
        }
    }

    SQLException cannotCreate(String table, SQLException cause) {
        return bench.dialect().classify(cause).kind() == ErrorCode.Kind.TRANSIENT
                ? cause
                : new SQLException(
                        "cannot create Pumphouse's table " + table + ": "
                                + bench.dialect().reason(cause) + "; let this login create tables in its schema",
                        cause);
    }

    /** Each value is text, null or a long. */
    void update(String sql, @Nullable Object... values) throws SQLException {
        Jdbc.execute(bench.connection(), bench.dialect(), sql, bound(values));
    }

    <T> List<T> query(String sql, RowMapper<T> mapper, @Nullable Object... values) throws SQLException {
        List<T> rows = new ArrayList<>();
        try (PreparedStatement statement = bench.prepare(sql, bound(values));
                ResultSet row = statement.executeQuery()) {
            while (row.next()) {
                rows.add(mapper.map(row));
            }
        }
        return rows;
    }

    /** How many rows of a table have all these values. */
    long count(StoredTable table, Map<TableColumn, Value> scope) throws SQLException {
        try (PreparedStatement statement =
                        new TableChanges(bench).within(scope, "select count(*) from " + table.sql(), "");
                ResultSet row = statement.executeQuery()) {
            row.next();
            return row.getLong(1);
        }
    }

    private static List<Value> bound(@Nullable Object[] values) {
        List<Value> bound = new ArrayList<>();
        for (Object value : values) {
            bound.add(value instanceof Long number ? Value.of(number) : Value.of(Objects.toString(value, null)));
        }
        return bound;
    }
}

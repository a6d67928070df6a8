package io.pumphouse.catalog;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parameterised statements on one connection. They stay prepared until it closes. */
final class Statements {
    @FunctionalInterface
    interface RowMapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    private final Connection connection;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();

    Statements(Connection connection) {
        this.connection = connection;
    }

    int update(String sql, @Nullable Object... values) throws SQLException {
        PreparedStatement statement = take(sql, values);
        int changed = statement.executeUpdate();
        putBack(sql, statement);
        return changed;
    }

    <T> List<T> query(String sql, RowMapper<T> mapper, @Nullable Object... values) throws SQLException {
        PreparedStatement statement = take(sql, values);
        List<T> mapped = read(statement, mapper);
        putBack(sql, statement);
        return mapped;
    }

    /** For a query that takes many forms, and whose best plan depends on its values. */
    <T> List<T> queryOnce(String sql, RowMapper<T> mapper, @Nullable Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, values);
            return read(statement, mapper);
        }
    }

    private static <T> List<T> read(PreparedStatement statement, RowMapper<T> mapper) throws SQLException {
        List<T> mapped = new ArrayList<>();
        try (ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                mapped.add(mapper.map(rows));
            }
        }
        return mapped;
    }

    /** The pattern for {@code like ? escape '!'} that finds this text anywhere. */
    static String containing(String text) {
        return "%" + text.replaceAll("[!%_]", "!$0") + "%";
    }

    /** A statement that fails is not put back, since SQLite's driver may have finalised it. */
    private PreparedStatement take(String sql, @Nullable Object[] values) throws SQLException {
        PreparedStatement kept = prepared.remove(sql);
        PreparedStatement statement = kept == null ? connection.prepareStatement(sql) : kept;
        bind(statement, values);
        return statement;
    }

    private void putBack(String sql, PreparedStatement statement) throws SQLException {
        statement.clearParameters();
        prepared.put(sql, statement);
    }

    static @Nullable Instant instant(ResultSet row, String column) throws SQLException {
        long millis = row.getLong(column);
        return row.wasNull() ? null : Instant.ofEpochMilli(millis);
    }

    private static void bind(PreparedStatement statement, @Nullable Object[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value instanceof Instant time) {
                statement.setLong(i + 1, time.toEpochMilli());
            } else if (value == null || value instanceof Number || value instanceof byte[]) {
                statement.setObject(i + 1, value);
            } else {
                statement.setString(i + 1, value.toString());
            }
        }
    }
}

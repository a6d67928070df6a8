package io.pumphouse.database;

import io.pumphouse.api.rows.Value;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;

/** Runs Pumphouse's own statements. */
final class Jdbc {
    private Jdbc() {}

    static void execute(Connection connection, String sql) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.execute();
        }
    }

    static PreparedStatement prepare(Connection connection, Dialect dialect, String sql, List<Value> values)
            throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < values.size(); i++) {
            dialect.bind(statement, i + 1, values.get(i));
        }
        return statement;
    }

    /** Returns how many rows the first statement changed. */
    static int execute(Connection connection, Dialect dialect, String sql, List<Value> values) throws SQLException {
        try (PreparedStatement statement = prepare(connection, dialect, sql, values)) {
            statement.execute();
            return statement.getUpdateCount();
        }
    }
}

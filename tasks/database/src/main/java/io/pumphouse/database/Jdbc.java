package io.pumphouse.database;

import io.pumphouse.api.connection.TableListing;
import io.pumphouse.api.rows.Value;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Runs Pumphouse's own statements. */
public final class Jdbc {
    private Jdbc() {}

    public static void execute(Connection connection, String sql) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.execute();
        }
    }

    public static PreparedStatement prepare(Connection connection, Dialect dialect, String sql, List<Value> values)
            throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < values.size(); i++) {
            dialect.bind(statement, i + 1, values.get(i));
        }
        return statement;
    }

    /** Returns how many rows the first statement changed. */
    public static int execute(Connection connection, Dialect dialect, String sql, List<Value> values)
            throws SQLException {
        try (PreparedStatement statement = prepare(connection, dialect, sql, values)) {
            statement.execute();
            return statement.getUpdateCount();
        }
    }

    /** Runs a query that gives a schema or null, a name, and whether it is a view. */
    public static List<TableListing> listing(Connection connection, String query) throws SQLException {
        List<TableListing> tables = new ArrayList<>();
        try (PreparedStatement statement = connection.prepareStatement(query);
                ResultSet row = statement.executeQuery()) {
            while (row.next()) {
                TableListing.Kind kind = row.getBoolean(3) ? TableListing.Kind.VIEW : TableListing.Kind.TABLE;
                tables.add(new TableListing(row.getString(1), row.getString(2), kind));
            }
        }
        return tables;
    }
}

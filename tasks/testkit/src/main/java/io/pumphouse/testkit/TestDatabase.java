package io.pumphouse.testkit;

import io.pumphouse.api.connection.ConnectionSettings;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** A real database, with a way to set it up and look into it that does not pass through the product. */
public record TestDatabase(String url, String user, String password) {
    /** A SQLite database in this file, which is made on first use. Its user and password are empty. */
    public static TestDatabase sqlite(Path file) {
        return new TestDatabase("jdbc:sqlite:" + file.toAbsolutePath(), "", "");
    }

    public ConnectionSettings settings() {
        return new ConnectionSettings(url, user.isEmpty() ? null : user, password.isEmpty() ? null : password, 20);
    }

    /** A new connection, which the caller closes. */
    public Connection connect() throws SQLException {
        Properties properties = new Properties();
        properties.putAll(Map.of("user", user, "password", password, "busy_timeout", "30000"));
        return DriverManager.getConnection(url, properties);
    }

    /** Runs and commits one or more statements that return no rows. */
    public void execute(String sql) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }

    /** A query's rows, as the database spells their values. */
    public List<List<@Nullable String>> rows(String sql) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<List<@Nullable String>> rows = new ArrayList<>();
            while (result.next()) {
                List<@Nullable String> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row);
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }

    /** The first value of each of a query's rows. */
    public List<@Nullable String> column(String sql) {
        return rows(sql).stream().map(row -> row.get(0)).toList();
    }
}

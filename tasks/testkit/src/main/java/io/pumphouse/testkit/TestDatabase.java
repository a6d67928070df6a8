package io.pumphouse.testkit;

import io.pumphouse.api.connection.ConnectionSettings;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A real database, with a way to set it up and look into it that does not pass through the product. */
public record TestDatabase(String url, String user, String password) {
    /** A SQLite database in this file, which is made on first use. Its user and password are empty. */
    public static TestDatabase sqlite(Path file) {
        return new TestDatabase("jdbc:sqlite:" + file.toAbsolutePath(), "", "");
    }

    /** Likewise for DuckDB. */
    public static TestDatabase duckDb(Path file) {
        return new TestDatabase("jdbc:duckdb:" + file.toAbsolutePath(), "", "");
    }

    public ConnectionSettings settings() {
        return new ConnectionSettings(url, user.isEmpty() ? null : user, password.isEmpty() ? null : password, 20);
    }

    /** A new connection, which the caller closes. */
    public Connection connect() throws SQLException {
        Properties properties = new Properties();
        if (url.startsWith("jdbc:sqlite:")) {
            properties.setProperty("busy_timeout", "30000");
        } else if (url.startsWith("jdbc:duckdb:")) {
            // All of a process's connections to a file must be opened alike.
            properties.setProperty("jdbc_stream_results", "true");
        } else {
            properties.putAll(Map.of("user", user, "password", password, "allowMultiQueries", "true"));
        }
        return DriverManager.getConnection(url, properties);
    }

    /** Waits for a server that is starting. */
    void await() {
        Instant deadline = Instant.now().plus(Duration.ofMinutes(2));
        while (true) {
            try {
                connect().close();
                return;
            } catch (SQLException e) {
                if (Instant.now().isAfter(deadline)) {
                    throw new IllegalStateException("the server did not start", e);
                }
                LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
            }
        }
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

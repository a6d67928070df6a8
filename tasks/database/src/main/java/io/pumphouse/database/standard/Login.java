package io.pumphouse.database.standard;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.database.Jdbc;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Opens connections with a driver, and keeps secrets out of what it says when it cannot. */
public record Login(
        String url, @Nullable String user, @Nullable String password) {
    public Login(String url, ConnectionSettings settings) {
        this(url, settings.user(), settings.password());
    }

    /** {@code defaults} are driver options, and hold unless the URL gives them. */
    public Connection connect(Driver driver, Map<String, String> defaults) throws SQLException {
        Properties properties = new Properties();
        properties.putAll(defaults);
        String lower = url.toLowerCase(Locale.ROOT);
        properties.keySet().removeIf(option -> lower.contains(option.toString().toLowerCase(Locale.ROOT) + "="));
        if (user != null) {
            properties.setProperty("user", user);
        }
        if (password != null) {
            properties.setProperty("password", password);
        }
        try {
            return requireNonNull(driver.connect(url, properties));
        } catch (SQLException e) {
            boolean unreachable = e instanceof SQLNonTransientConnectionException && !isLoginState(e.getSQLState());
            throw new SQLException(masked(e), unreachable ? "08001" : e.getSQLState(), e.getErrorCode());
        } catch (IllegalArgumentException e) {
            throw new SQLException(masked(e), "28000");
        }
    }

    /** Runs a new connection's settings, and closes it if they fail. */
    public static Connection setUp(Connection connection, String... settings) throws SQLException {
        try {
            for (String setting : settings) {
                Jdbc.executeUnprepared(connection, setting);
            }
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private static boolean isLoginState(@Nullable String state) {
        return state != null && state.startsWith("28");
    }

    private String masked(Exception failure) {
        String message = String.valueOf(failure.getMessage())
                .replace(url, "the url")
                .replaceAll("(?i)(password|pwd)=\\S+", "$1=...");
        return password == null || password.isEmpty() ? message : message.replace(password, "...");
    }

    @Override
    public String toString() {
        return "Login";
    }
}

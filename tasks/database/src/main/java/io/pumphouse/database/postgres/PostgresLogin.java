package io.pumphouse.database.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.settings.Name;
import io.pumphouse.database.Jdbc;
import io.pumphouse.database.Timeouts;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Level;
import org.postgresql.Driver;

/** Opens PostgreSQL connections. */
final class PostgresLogin {
    // The driver sends the JVM's time zone. Notices would pile up unread, and stall a COPY whose triggers raise them.
    private static final String SETTINGS = "select set_config('TimeZone', 'UTC', false),"
            + " set_config('client_min_messages', 'error', false),"
            + " set_config('default_transaction_isolation', 'read committed', false),"
            + " set_config('idle_in_transaction_session_timeout', '$timeout', false),"
            + " set_config('tcp_keepalives_idle', '60', false)";
    private static final String MALFORMED =
            "the url is malformed; write jdbc:postgresql://host:port/database, and give user and password beside it";

    private final ConnectionSettings settings;
    private final Duration timeout;

    PostgresLogin(Name name, ConnectionSettings settings) {
        String address = settings.url().split("\\?", -1)[0];
        // The server would repeat a misplaced password back, as part of a name that it does not know.
        if (address.contains("@") || address.contains("=")) {
            throw new PumphouseException(ErrorCode.BAD_SETTING, name.location(), MALFORMED);
        }
        this.settings = settings;
        this.timeout = Timeouts.of(name, settings);
    }

    /** How long the transaction of a silent worker lasts. */
    Duration timeout() {
        return timeout;
    }

    Connection connect() throws SQLException {
        Properties properties = new Properties();
        properties.putAll(Map.of(
                "ApplicationName", "pumphouse", "connectTimeout", "4", "loginTimeout", "10", "tcpKeepAlive", "true"));
        // The driver spells an array or a point that came in binary in a way of its own.
        properties.setProperty("binaryTransfer", "false");
        properties.setProperty("binaryTransferEnable", "INT2,INT4,INT8,FLOAT4,FLOAT8,BYTEA,UUID");
        if (settings.user() != null) {
            properties.setProperty("user", settings.user());
        }
        if (settings.password() != null) {
            properties.setProperty("password", settings.password());
        }
        Connection connection = open(properties);
        try {
            Jdbc.execute(connection, SETTINGS.replace("$timeout", Long.toString(timeout.toMillis())));
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private Connection open(Properties properties) throws SQLException {
        Driver driver = new Driver();
        // Its warnings about a malformed URL quote the whole of it.
        driver.getParentLogger().setLevel(Level.SEVERE);
        if (!driver.acceptsURL(settings.url())) {
            throw new SQLException(MALFORMED, "28000");
        }
        try {
            return requireNonNull(driver.connect(settings.url(), properties));
        } catch (SQLException e) {
            String reason = PostgresErrors.reason(e).replaceAll("(?i)password=\\S+", "password=...");
            // Lacking the right to connect is as lasting as a wrong password.
            String state = "42501".equals(e.getSQLState()) ? "28000" : requireNonNullElse(e.getSQLState(), "08001");
            throw new SQLException(reason, state);
        }
    }
}

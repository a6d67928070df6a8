package io.pumphouse.database.sqlite;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.connection.ConnectionType;
import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.settings.Name;
import io.pumphouse.database.JdbcDatabase;
import java.nio.file.Path;
import java.util.List;

/** SQLite. */
public final class SqliteConnectionType implements ConnectionType {
    private static final String PREFIX = "jdbc:sqlite:";

    @Override
    public List<String> prefixes() {
        return List.of(PREFIX);
    }

    @Override
    public NamedConnection create(Name name, ConnectionSettings settings, Path base) {
        String[] parts = settings.url().substring(PREFIX.length()).split("\\?", 2);
        String path = parts[0].startsWith("file:") ? parts[0].substring("file:".length()) : parts[0];
        String options = parts.length > 1 ? "?" + parts[1] : "";
        // Each pooled connection would have a memory database of its own.
        if (path.isBlank() || path.startsWith(":") || path.indexOf('\0') >= 0 || options.contains("mode=memory")) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    name.location(),
                    "the url names no file; write one such as jdbc:sqlite:data.db");
        }
        Path file = base.resolve(path).toAbsolutePath().normalize();
        return new JdbcDatabase(name, settings, new SqliteDialect(file, options));
    }
}

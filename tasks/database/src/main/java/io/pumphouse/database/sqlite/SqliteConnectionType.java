package io.pumphouse.database.sqlite;

import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.connection.ConnectionType;
import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.settings.Name;
import io.pumphouse.database.DatabaseFile;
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
        return new JdbcDatabase(
                name, settings, new SqliteDialect(DatabaseFile.of(name, settings.url(), PREFIX, '?', base)));
    }
}

package io.pumphouse.database.duckdb;

import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.connection.ConnectionType;
import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.settings.Name;
import io.pumphouse.database.DatabaseFile;
import io.pumphouse.database.JdbcDatabase;
import java.nio.file.Path;
import java.util.List;

/** DuckDB. */
public final class DuckDbConnectionType implements ConnectionType {
    @Override
    public List<String> prefixes() {
        return List.of(DuckDbDialect.PREFIX);
    }

    @Override
    public NamedConnection create(Name name, ConnectionSettings settings, Path base) {
        return new JdbcDatabase(
                name,
                settings,
                new DuckDbDialect(DatabaseFile.of(name, settings.url(), DuckDbDialect.PREFIX, ';', base)));
    }
}

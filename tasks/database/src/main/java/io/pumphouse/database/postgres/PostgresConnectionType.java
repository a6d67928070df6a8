package io.pumphouse.database.postgres;

import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.connection.ConnectionType;
import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.settings.Name;
import io.pumphouse.database.JdbcDatabase;
import java.nio.file.Path;
import java.util.List;

/** PostgreSQL. */
public final class PostgresConnectionType implements ConnectionType {
    @Override
    public List<String> prefixes() {
        return List.of("jdbc:postgresql:");
    }

    @Override
    public NamedConnection create(Name name, ConnectionSettings settings, Path base) {
        return new JdbcDatabase(name, settings, new PostgresDialect(new PostgresLogin(name, settings)));
    }
}

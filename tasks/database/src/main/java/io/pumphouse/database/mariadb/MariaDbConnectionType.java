package io.pumphouse.database.mariadb;

import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.connection.ConnectionType;
import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.settings.Name;
import io.pumphouse.database.JdbcDatabase;
import java.nio.file.Path;
import java.util.List;

/** MariaDB and MySQL. */
public final class MariaDbConnectionType implements ConnectionType {
    @Override
    public List<String> prefixes() {
        return List.of("jdbc:mariadb:", "jdbc:mysql:");
    }

    @Override
    public NamedConnection create(Name name, ConnectionSettings settings, Path base) {
        return new JdbcDatabase(name, settings, new MariaDbDialect(name, settings));
    }
}

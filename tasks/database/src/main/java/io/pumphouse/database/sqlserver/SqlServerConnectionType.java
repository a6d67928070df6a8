package io.pumphouse.database.sqlserver;

import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.connection.ConnectionType;
import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.settings.Name;
import io.pumphouse.database.JdbcDatabase;
import io.pumphouse.database.standard.Login;
import java.nio.file.Path;
import java.util.List;

/** Microsoft SQL Server. */
public final class SqlServerConnectionType implements ConnectionType {
    @Override
    public List<String> prefixes() {
        return List.of("jdbc:sqlserver:");
    }

    @Override
    public NamedConnection create(Name name, ConnectionSettings settings, Path base) {
        return new JdbcDatabase(name, settings, new SqlServerDialect(new Login(settings.url(), settings)));
    }
}

package io.pumphouse.database.plain;

import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.connection.ConnectionType;
import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.settings.Name;
import io.pumphouse.database.JdbcDatabase;
import io.pumphouse.database.standard.Login;
import java.nio.file.Path;
import java.util.List;

/** Any other database, through a driver in the folder {@code drivers}. */
public final class PlainJdbcConnectionType implements ConnectionType {
    @Override
    public List<String> prefixes() {
        return List.of("jdbc:");
    }

    @Override
    public NamedConnection create(Name name, ConnectionSettings settings, Path base) {
        return new JdbcDatabase(
                name, settings, new PlainDialect(new Login(settings.url(), settings), DriversFolder.of(name, base)));
    }
}

package io.pumphouse.routes.http;

import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.connection.ConnectionType;
import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.settings.Name;
import io.pumphouse.routes.server.Server;
import java.nio.file.Path;
import java.util.List;

/** Connections to HTTP servers. */
public final class WebServerType implements ConnectionType {
    @Override
    public List<String> prefixes() {
        return List.of("http://", "https://");
    }

    @Override
    public NamedConnection create(Name name, ConnectionSettings settings, Path base) {
        return new WebServer(name.text(), Server.of(name.text(), settings, base));
    }
}

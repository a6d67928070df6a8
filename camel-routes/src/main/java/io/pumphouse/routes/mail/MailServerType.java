package io.pumphouse.routes.mail;

import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.connection.ConnectionType;
import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.settings.Name;
import io.pumphouse.routes.server.Server;
import java.nio.file.Path;
import java.util.List;

/** Connections to SMTP servers. */
public final class MailServerType implements ConnectionType {
    @Override
    public List<String> prefixes() {
        return List.of("smtp://", "smtps://");
    }

    @Override
    public NamedConnection create(Name name, ConnectionSettings settings, Path base) {
        return new MailServer(name.text(), Server.of(name.text(), settings, base));
    }
}

package io.pumphouse.routes.mail;

import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.connection.ConnectionType;
import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.settings.Name;
import io.pumphouse.routes.server.Server;
import java.nio.file.Path;
import java.util.List;

/** Connections to SMTP servers, and to folders that stand in for one. */
public final class MailServerType implements ConnectionType {
    @Override
    public List<String> prefixes() {
        return List.of("smtp://", "smtps://", MailFolder.PREFIX);
    }

    @Override
    public NamedConnection create(Name name, ConnectionSettings settings, Path base) {
        return new MailServer(
                name.text(),
                settings.url().startsWith(MailFolder.PREFIX)
                        ? MailFolder.of(name, settings, base)
                        : Server.of(name.text(), settings, base));
    }
}

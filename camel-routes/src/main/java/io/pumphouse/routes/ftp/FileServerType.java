package io.pumphouse.routes.ftp;

import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.connection.ConnectionType;
import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.settings.Name;
import io.pumphouse.routes.server.Server;
import java.nio.file.Path;
import java.util.List;

/** Connections to FTP, FTPS and SFTP servers. Camel and the protocols' classes load only when one is first used. */
public final class FileServerType implements ConnectionType {
    @Override
    public List<String> prefixes() {
        return List.of("ftp://", "ftps://", "sftp://");
    }

    @Override
    public NamedConnection create(Name name, ConnectionSettings settings, Path base) {
        return new RemoteStore(Server.of(name.text(), settings, base));
    }
}

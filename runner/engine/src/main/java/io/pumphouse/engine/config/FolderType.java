package io.pumphouse.engine.config;

import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.connection.ConnectionType;
import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.settings.Name;
import java.nio.file.Path;
import java.util.List;

/** Connections whose URL is {@code file:} and the path of a local folder. */
public final class FolderType implements ConnectionType {
    private static final String PREFIX = "file:";

    @Override
    public List<String> prefixes() {
        return List.of(PREFIX);
    }

    @Override
    public NamedConnection create(Name name, ConnectionSettings settings, Path base) {
        return new Folder(
                name.text(),
                base.resolve(settings.url().substring(PREFIX.length())).normalize());
    }
}

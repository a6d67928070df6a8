package io.pumphouse.engine.config;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.connection.ConnectionType;
import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.connection.Secret;
import io.pumphouse.api.settings.Name;
import java.nio.file.Path;
import java.util.List;

/** Connections whose URL is {@code secret:}. They lead nowhere, and only hold a password. */
public final class SecretType implements ConnectionType {
    @Override
    public List<String> prefixes() {
        return List.of("secret:");
    }

    @Override
    public NamedConnection create(Name name, ConnectionSettings settings, Path base) {
        String password = settings.password();
        if (password == null) {
            throw new PumphouseException(
                    ErrorCode.MISSING_SETTING, null, "the secret '" + name + "' holds nothing; give its 'password'");
        }
        return new Secret(name.text(), password);
    }
}

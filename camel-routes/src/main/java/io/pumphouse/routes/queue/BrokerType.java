package io.pumphouse.routes.queue;

import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.connection.ConnectionType;
import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.settings.Name;
import io.pumphouse.routes.BrokerAddress;
import java.nio.file.Path;
import java.util.List;

/** Connections to Artemis brokers, by their core URL. */
public final class BrokerType implements ConnectionType {
    @Override
    public List<String> prefixes() {
        return List.of("tcp://");
    }

    @Override
    public NamedConnection create(Name name, ConnectionSettings settings, Path base) {
        return new Broker(name.text(), () -> new BrokerAddress(settings.url(), settings.user(), settings.password()));
    }
}

package io.pumphouse.routes.ftp;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.routes.server.Server;
import org.apache.camel.component.file.remote.RemoteFileConfiguration;

/** Configures Camel through setters, since its URIs change values such as a password with a plus sign. */
final class CamelSettings {
    private CamelSettings() {}

    static <C extends RemoteFileConfiguration> C of(Server server, C configuration) {
        configuration.setProtocol(server.scheme());
        configuration.setHost(server.host());
        configuration.setPort(server.port());
        configuration.setUsername(server.settings().user());
        configuration.setPassword(requireNonNullElse(server.settings().password(), ""));
        configuration.setBinary(true);
        configuration.setPassiveMode(true);
        configuration.setConnectTimeout(server.timeoutMillis());
        configuration.setSoTimeout(server.timeoutMillis());
        configuration.setTimeout(server.timeoutMillis());
        return configuration;
    }
}

package io.pumphouse.app.serve;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.app.broker.EmbeddedBroker;
import io.pumphouse.engine.config.Configuration;
import io.pumphouse.engine.config.Settings;
import io.pumphouse.routes.BrokerAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;

/** How this installation's own commands reach its broker. */
public record BrokerAccess(Configuration configuration) {
    private static final String GENERATED_USER = "pumphouse";

    public boolean isEmbedded() {
        return settings().url() == null;
    }

    /** The address for a process other than the worker. */
    public BrokerAddress address() {
        Settings.Broker broker = settings();
        if (broker.url() != null) {
            return new BrokerAddress(broker.url(), broker.user(), broker.password());
        }
        if (!Files.exists(portFile()) && (broker.port() == 0 || broker.user() == null)) {
            throw new PumphouseException(
                    ErrorCode.UNAVAILABLE, null, "the embedded broker has never run; start it with 'pumphouse serve'");
        }
        String port = broker.port() == 0 ? PrivateFiles.read(portFile()) : Integer.toString(broker.port());
        String host = broker.host().equals("0.0.0.0") ? "127.0.0.1" : broker.host();
        return new BrokerAddress(
                "tcp://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port, user(), password());
    }

    EmbeddedBroker startEmbedded(Collection<String> queues) {
        EmbeddedBroker broker = EmbeddedBroker.start(
                configuration.data().resolve("broker"),
                settings().host(),
                settings().port(),
                user(),
                password(),
                queues);
        PrivateFiles.write(portFile(), Integer.toString(broker.port()));
        return broker;
    }

    private String user() {
        return requireNonNullElse(settings().user(), GENERATED_USER);
    }

    private String password() {
        String configured = settings().password();
        return configured != null
                ? configured
                : PrivateFiles.secret(configuration.data().resolve("broker-password"));
    }

    private Path portFile() {
        return configuration.data().resolve("broker-port");
    }

    private Settings.Broker settings() {
        return configuration.settings().broker();
    }
}

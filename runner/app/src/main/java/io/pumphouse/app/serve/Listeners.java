package io.pumphouse.app.serve;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.app.Keys;
import io.pumphouse.console.Listener;
import io.pumphouse.engine.config.Configuration;
import io.pumphouse.engine.config.Settings;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;

/** Turns the {@code http} settings into what the web server needs. */
final class Listeners {
    private Listeners() {}

    static Listener of(Configuration configuration) {
        Settings.Http http = configuration.settings().http();
        boolean secure = http.tls() || http.certificate() != null;
        return new Listener(http.host(), http.port(), http.names(), secure ? tls(http, configuration) : null);
    }

    private static SSLContext tls(Settings.Http http, Configuration configuration) {
        try {
            return new Keys(configuration.data().resolve("http"))
                    .tls(
                            http.certificate(),
                            Stream.concat(Stream.of(http.host()), http.names().stream()),
                            configuration.base());
        } catch (IOException | GeneralSecurityException e) {
            throw PumphouseException.of(e);
        }
    }
}

package io.pumphouse.console;

import java.util.List;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Where the web server listens.
 *
 * @param port 0 takes any free one
 * @param names further host names by which browsers may reach it
 */
public record Listener(
        String host, int port, List<String> names, @Nullable SSLContext tls) {
    public Listener(String host, int port) {
        this(host, port, List.of(), null);
    }

    boolean isOnLoopback() {
        return host.matches("localhost|127\\..*|\\[?::1]?");
    }

    /** Whether other machines reach it, directly or through a proxy. */
    boolean isShared() {
        return !isOnLoopback() || !names.isEmpty();
    }
}

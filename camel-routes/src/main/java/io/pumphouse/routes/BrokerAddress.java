package io.pumphouse.routes;

import org.jspecify.annotations.Nullable;

/** Where an Artemis broker is, as a core URL such as {@code tcp://host:61616}, and the login if it needs one. */
public record BrokerAddress(
        String url, @Nullable String user, @Nullable String password) {
    /** What the embedded broker calls the worker's own login in the messages that it posts. */
    public static final String OWN_USER = "(pumphouse)";

    /** The URL without its login and options, which may hold passwords. */
    @Override
    public String toString() {
        return url.replaceAll("(?s)[?;].*", "").replaceAll("//.*@", "//");
    }
}

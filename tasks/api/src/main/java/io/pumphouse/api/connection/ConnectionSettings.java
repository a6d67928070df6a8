package io.pumphouse.api.connection;

import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Shorthand;
import org.jspecify.annotations.Nullable;

/** One entry under {@code connections}. */
public record ConnectionSettings(
        @Doc("Where to connect. The scheme picks the type of connection.") @Shorthand
        String url,

        @Doc("The login.") @Nullable String user,
        @Doc("The login's password.") @Nullable String password,

        @Doc("The most connections kept open to a database.") @Default("20")
        int poolSize) {
    /** Shows nothing, since a URL can hold a secret too. */
    @Override
    public String toString() {
        return "ConnectionSettings";
    }
}

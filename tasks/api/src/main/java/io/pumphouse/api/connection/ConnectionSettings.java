package io.pumphouse.api.connection;

import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Shorthand;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One entry under {@code connections}. */
public record ConnectionSettings(
        @Doc("Where to connect. The scheme picks the type of connection.") @Shorthand
        String url,

        @Doc("The login.") @Nullable String user,
        @Doc("The login's password.") @Nullable String password,

        @Doc("The most connections kept open to a database.") @Default("20")
        int poolSize,

        @Doc("For SFTP: the SHA256 fingerprint of the server's key.") @Nullable
        String hostKey,

        @Doc("For SFTP: an OpenSSH known_hosts file that lists the server's key. Left out, it is ~/.ssh/known_hosts.")
        @Nullable
        String knownHosts,

        @Doc("For SFTP: the file of a private key to log in with. The password, if any, unlocks it.") @Nullable
        String privateKey,

        @Doc("For FTPS, SMTP and HTTPS: a PEM file of certificates to trust, in place of Java's own list.") @Nullable
        String certificate,

        @Doc("For FTP, SFTP, SMTP and HTTP: how long a silent server is waited for; left out, 30s."
                + " For PostgreSQL and MariaDB: how long a silent worker keeps its transaction; left out, 10m.")
        @Nullable
        Duration timeout,

        @Doc("For SMTP: the sender of mails that name none.") @Nullable
        String from,

        @Doc("For HTTP: a bearer token, in place of 'user' and 'password'.") @Nullable
        String token) {
    public ConnectionSettings(String url, @Nullable String user, @Nullable String password, int poolSize) {
        this(url, user, password, poolSize, null, null, null, null, null, null, null);
    }

    /** Shows nothing, since a URL can hold a secret too. */
    @Override
    public String toString() {
        return "ConnectionSettings";
    }
}

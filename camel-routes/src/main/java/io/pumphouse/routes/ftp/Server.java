package io.pumphouse.routes.ftp;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.ConnectionSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a file server is, and how to log in to it.
 *
 * @param folder starts at the login's home, unless it starts with a slash
 * @param base where the relative paths in the settings start
 */
record Server(
        String name, String scheme, String host, int port, String folder, ConnectionSettings settings, Path base) {
    private static final Pattern URL =
            Pattern.compile("(\\w+)://(\\[[\\p{XDigit}:.]+]|[\\w.-]+)(?::(\\d{1,5}))?(?:/([^?\\p{Cntrl}]*))?");
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);
    private static final int HIGHEST_PORT = 65535;

    static Server of(String name, ConnectionSettings settings, Path base) {
        Matcher url = URL.matcher(settings.url());
        if (!url.matches() || (url.group(3) != null && Integer.parseInt(url.group(3)) > HIGHEST_PORT)) {
            throw bad("the URL of '" + name + "' cannot be read; write it as in sftp://host:22/folder,"
                    + " and give 'user' and 'password' as settings of their own");
        }
        String scheme = url.group(1);
        int port = url.group(3) != null ? Integer.parseInt(url.group(3)) : scheme.equals("sftp") ? 22 : 21;
        Server server =
                new Server(name, scheme, url.group(2), port, requireNonNullElse(url.group(4), ""), settings, base);
        server.check();
        return server;
    }

    private void check() {
        onlyFor("sftp", "hostKey", settings.hostKey());
        onlyFor("sftp", "knownHosts", settings.knownHosts());
        onlyFor("sftp", "privateKey", settings.privateKey());
        onlyFor("ftps", "certificate", settings.certificate());
        if (scheme.equals("sftp") && settings.user() == null) {
            throw bad("SFTP has no anonymous login; give '" + name + "' a 'user'");
        }
        if (hasControlCharacter(settings.user() + settings.password())) {
            throw bad("the user or password of '" + name + "' holds a line break or control character; remove it");
        }
        if (timeoutMillis() == 0) {
            throw bad("the 'timeout' of '" + name + "' is zero; give one such as 30s");
        }
    }

    private void onlyFor(String wanted, String key, @Nullable String value) {
        if (value != null && !scheme.equals(wanted)) {
            throw bad("'" + key + "' applies only to " + wanted + ":// URLs; remove it, or change the URL");
        }
    }

    int timeoutMillis() {
        return (int) Math.min(
                Integer.MAX_VALUE,
                requireNonNullElse(settings.timeout(), DEFAULT_TIMEOUT).toMillis());
    }

    String address() {
        return host + ":" + port;
    }

    PumphouseException failure(ErrorCode code, String problem) {
        return new PumphouseException(code, Location.named("connection '" + name + "'"), problem);
    }

    /** The server's or the library's own words, in which a server may repeat the password. */
    String reason(Throwable failure) {
        return withoutPassword(deepest(failure));
    }

    static String deepest(Throwable failure) {
        return failure.getCause() != null
                ? deepest(failure.getCause())
                : requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName());
    }

    private String withoutPassword(String words) {
        String password = settings.password();
        return (password == null || password.isEmpty() ? words : words.replace(password, "***")).strip();
    }

    PumphouseException loginRefused(String words) {
        return failure(
                ErrorCode.LOGIN_REFUSED,
                address() + " refused the login (" + withoutPassword(words) + "); check 'user' and '"
                        + (settings.privateKey() == null ? "password" : "privateKey") + "'");
    }

    static boolean hasControlCharacter(String text) {
        return text.chars().anyMatch(Character::isISOControl);
    }

    private static PumphouseException bad(String problem) {
        return new PumphouseException(ErrorCode.BAD_SETTING, null, problem);
    }
}

package io.pumphouse.routes.server;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.ConnectionSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a file, mail or HTTP server is, and how to log in to it.
 *
 * @param folder starts at the login's home, unless it starts with a slash
 * @param base where the relative paths in the settings start
 */
public record Server(
        String name, String scheme, String host, int port, String folder, ConnectionSettings settings, Path base) {
    private static final Pattern URL =
            Pattern.compile("(\\w+)://(\\[[\\p{XDigit}:.]+]|[\\w.-]+)(?::(\\d{1,5}))?(?:/([^?\\p{Cntrl}]*))?");
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);
    private static final Map<String, Integer> PORTS =
            Map.of("ftp", 21, "ftps", 21, "sftp", 22, "smtp", 25, "smtps", 465, "http", 80, "https", 443);
    private static final int HIGHEST_PORT = 65535;

    public static Server of(String name, ConnectionSettings settings, Path base) {
        Matcher url = URL.matcher(settings.url());
        if (!url.matches() || (url.group(3) != null && Integer.parseInt(url.group(3)) > HIGHEST_PORT)) {
            throw bad("the URL of '" + name + "' cannot be read; write it as in "
                    + settings.url().split(":", 2)[0] + "://host:port/path,"
                    + " with no '?', and give 'user' and 'password' as settings of their own");
        }
        String scheme = url.group(1);
        int port = url.group(3) != null ? Integer.parseInt(url.group(3)) : requireNonNull(PORTS.get(scheme));
        Server server =
                new Server(name, scheme, url.group(2), port, requireNonNullElse(url.group(4), ""), settings, base);
        server.check();
        return server;
    }

    private void check() {
        onlyFor("hostKey", settings.hostKey(), "sftp");
        onlyFor("knownHosts", settings.knownHosts(), "sftp");
        onlyFor("privateKey", settings.privateKey(), "sftp");
        onlyFor("certificate", settings.certificate(), "ftps", "smtp", "smtps", "https");
        onlyFor("from", settings.from(), "smtp", "smtps");
        onlyFor("token", settings.token(), "http", "https");
        if (settings.token() != null && settings.user() != null) {
            throw bad("'" + name + "' has two logins; give 'token' or 'user', not both");
        }
        if (scheme.equals("sftp") && settings.user() == null) {
            throw bad("SFTP has no anonymous login; give '" + name + "' a 'user'");
        }
        if (hasControlCharacter(settings.user() + settings.password() + settings.token())) {
            throw bad(
                    "the user, password or token of '" + name + "' holds a line break or control character; remove it");
        }
        if (timeoutMillis() == 0) {
            throw bad("the 'timeout' of '" + name + "' is zero; give one such as 30s");
        }
    }

    private void onlyFor(String key, @Nullable String value, String... schemes) {
        if (value != null && !List.of(schemes).contains(scheme)) {
            throw bad("'" + key + "' applies only to " + String.join("://, ", schemes)
                    + ":// URLs; remove it, or change the URL");
        }
    }

    public int timeoutMillis() {
        return (int) Math.min(
                Integer.MAX_VALUE,
                requireNonNullElse(settings.timeout(), DEFAULT_TIMEOUT).toMillis());
    }

    public String address() {
        return host + ":" + port;
    }

    public PumphouseException failure(ErrorCode code, String problem) {
        return new PumphouseException(code, Location.named("connection '" + name + "'"), problem);
    }

    /** The server's or the library's own words, in which a server may repeat the password. */
    public String reason(Throwable failure) {
        return withoutSecrets(deepest(failure));
    }

    public static String deepest(Throwable failure) {
        return failure.getCause() != null
                ? deepest(failure.getCause())
                : requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName());
    }

    public String withoutSecrets(String words) {
        return Stream.of(settings.password(), settings.token())
                .filter(secret -> secret != null && !secret.isEmpty())
                .reduce(words, (rest, secret) -> rest.replace(secret, "***"))
                .strip();
    }

    public PumphouseException loginRefused(String words) {
        return failure(
                ErrorCode.LOGIN_REFUSED,
                address() + " refused the login (" + withoutSecrets(words) + "); check 'user' and '"
                        + (settings.privateKey() == null ? "password" : "privateKey") + "'");
    }

    public static boolean hasControlCharacter(String text) {
        return text.chars().anyMatch(Character::isISOControl);
    }

    private static PumphouseException bad(String problem) {
        return new PumphouseException(ErrorCode.BAD_SETTING, null, problem);
    }
}

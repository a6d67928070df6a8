package io.pumphouse.routes.http;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.settings.TextTemplate;
import io.pumphouse.routes.server.Server;
import io.pumphouse.routes.task.Escapes;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Builds URLs in which a value is one name or one parameter, whatever it holds. */
final class Urls {
    private static final Pattern ILLEGAL = Pattern.compile("[^\\w.~:/?#\\[\\]@!$&'()*+,;=%-]+|%(?!\\p{XDigit}{2})");
    private static final String NOT_A_URL =
            "this is not a URL; write it as in https://host/path, and give a login in a connection";

    private Urls() {}

    static void check(HttpTask.Settings settings) {
        TextTemplate url = settings.url();
        if (url != null
                && url.fixed()
                        .filter(text -> parse(text).filter(Urls::isWeb).isEmpty())
                        .isPresent()) {
            throw url.bad(NOT_A_URL);
        }
    }

    static URI of(HttpTask.Settings settings, @Nullable Server server, Variables variables) {
        TextTemplate written = server == null ? requireNonNull(settings.url()) : settings.path();
        // A value that starts a URL is itself the URL, as a link from an earlier answer is.
        String text = written == null
                ? ""
                : written.render(
                        variables,
                        (piece, before) -> !piece.isValue() || (server == null && before.isEmpty())
                                ? piece.text()
                                : Escapes.percent(piece.text()));
        String path = text.split("[?#]", 2)[0];
        if (written != null && Arrays.stream(path.split("/", -1)).anyMatch(name -> name.matches("\\.\\.?"))) {
            throw written.bad("'.' or '..' in the path would lead to another address; leave it out");
        }
        StringBuilder url = new StringBuilder(
                server == null ? text : under(server.settings().url(), text));
        url.setLength(url.indexOf("#") < 0 ? url.length() : url.indexOf("#"));
        settings.query()
                .forEach((name, template) -> template.find(variables)
                        .ifPresent(value -> url.append(url.indexOf("?") < 0 ? '?' : '&')
                                .append(Escapes.percent(name))
                                .append('=')
                                .append(Escapes.percent(value))));
        return parse(url.toString())
                .filter(Urls::isWeb)
                .orElseThrow(() -> written != null
                        ? written.bad(NOT_A_URL)
                        : new PumphouseException(ErrorCode.BAD_SETTING, null, NOT_A_URL));
    }

    private static String under(String base, String path) {
        return path.isEmpty() || path.startsWith("?")
                ? base + path
                : base.replaceFirst("/$", "") + "/" + path.replaceFirst("^/", "");
    }

    /** Takes spaces and letters outside ASCII as people write them. */
    static Optional<URI> parse(String text) {
        try {
            return Optional.of(new URI(ILLEGAL.matcher(text).replaceAll(found -> Escapes.percent(found.group()))));
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    static boolean isWeb(URI url) {
        return String.valueOf(url.getScheme()).matches("(?i)https?")
                && url.getRawAuthority() != null
                && !url.getRawAuthority().contains("@");
    }

    static boolean isSecure(URI url) {
        return url.getScheme().equalsIgnoreCase("https");
    }

    static String origin(URI url) {
        return (url.getScheme() + "://" + url.getRawAuthority())
                .toLowerCase(Locale.ROOT)
                .replaceFirst(isSecure(url) ? ":443$" : ":80$", "");
    }
}

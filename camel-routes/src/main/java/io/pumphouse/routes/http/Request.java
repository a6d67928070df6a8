package io.pumphouse.routes.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.connection.ConnectionSettings;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.settings.TextTemplate;
import io.pumphouse.routes.http.HttpTask.Method;
import io.pumphouse.routes.server.Server;
import io.pumphouse.routes.task.Escapes;
import java.net.URI;
import java.net.URLConnection;
import java.nio.charset.Charset;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.io.entity.FileEntity;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.jspecify.annotations.Nullable;

/** What is sent to one URL. */
record Request(
        Method method,
        URI url,
        Map<String, String> headers,
        @Nullable HttpEntity body) {
    static Request of(
            HttpTask.Settings settings, @Nullable Server server, @Nullable LocalFile upload, StepContext context) {
        Variables variables = context.variables();
        Method method = requireNonNullElse(
                settings.method(), upload != null ? Method.PUT : settings.body() != null ? Method.POST : Method.GET);
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (method != Method.GET && method != Method.HEAD) {
            headers.put("Idempotency-Key", context.key());
        }
        if (server != null) {
            login(server.settings()).ifPresent(login -> headers.put("Authorization", login));
        }
        settings.headers()
                .forEach((name, template) -> template.find(variables).ifPresent(value -> {
                    if (!value.matches("[ -~]*")) {
                        throw template.bad("a header holds one line of ASCII; send this value in 'query' or 'body'");
                    }
                    headers.put(name, value);
                }));
        HttpEntity body = null;
        if (upload != null) {
            String type = settings.contentType() != null
                    ? settings.contentType()
                    : URLConnection.guessContentTypeFromName(upload.name());
            body = new FileEntity(
                    upload.path().toFile(),
                    type == null ? ContentType.APPLICATION_OCTET_STREAM : ContentType.parse(type));
        } else if (settings.body() != null) {
            body = text(settings.body(), settings.contentType(), variables);
        }
        return new Request(method, Urls.of(settings, server, variables), headers, body);
    }

    private static Optional<String> login(ConnectionSettings connection) {
        if (connection.token() != null) {
            return Optional.of("Bearer " + connection.token());
        }
        return Optional.ofNullable(connection.user())
                .map(user -> user + ":" + requireNonNullElse(connection.password(), ""))
                .map(pair -> "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
    }

    private static HttpEntity text(TextTemplate template, @Nullable String declared, Variables variables) {
        String plain = template.render(variables);
        List<TextTemplate.Piece> pieces = template.pieces(variables);
        ContentType type = ContentType.parse(
                declared != null ? declared : typeOf(pieces.get(0).text().stripLeading()));
        String mime = type.getMimeType();
        String text = plain;
        // A body that is one value is a whole document.
        if (pieces.size() > 1) {
            if (mime.matches("(?i).*[/+]json")) {
                text = template.render(variables, Escapes::json);
            } else if (mime.matches("(?i).*[/+](xml|html)")) {
                text = template.render(variables, Escapes::markup);
            } else if (mime.equalsIgnoreCase(ContentType.APPLICATION_FORM_URLENCODED.getMimeType())) {
                text = template.render(
                        variables, (piece, before) -> piece.isValue() ? Escapes.percent(piece.text()) : piece.text());
            }
        }
        Charset charset = type.getCharset(UTF_8);
        if (!charset.newEncoder().canEncode(text)) {
            throw template.bad(charset + " cannot hold every character of the body; name UTF-8 in 'contentType'");
        }
        return new StringEntity(text, type.withCharset(charset));
    }

    private static String typeOf(String body) {
        if (body.startsWith("{") || body.startsWith("[")) {
            return "application/json";
        }
        return body.startsWith("<") ? "application/xml" : "text/plain";
    }

    /** Whether sending it twice does no more than sending it once. */
    boolean isRepeatable() {
        return method != Method.POST && method != Method.PATCH;
    }

    /**
     * The request that follows a redirect, if it is safe to follow. Another server gets no login, header or body, and
     * nothing goes from HTTPS to HTTP.
     */
    Optional<Request> redirected(int status, String location) {
        URI base = url.getRawPath().isEmpty() ? url.resolve("/") : url;
        URI next = Urls.parse(location.startsWith("?") ? base.getRawPath() + location : location)
                .map(base::resolve)
                .filter(Urls::isWeb)
                .orElse(null);
        if (next == null || (Urls.isSecure(url) && !Urls.isSecure(next))) {
            return Optional.empty();
        }
        boolean sameServer = Urls.origin(next).equals(Urls.origin(url));
        Map<String, String> kept = sameServer ? headers : Map.of();
        boolean onlyReads = method == Method.GET || method == Method.HEAD;
        return switch (status) {
            case HttpStatus.SC_SEE_OTHER -> Optional.of(new Request(onlyReads ? method : Method.GET, next, kept, null));
            case HttpStatus.SC_MOVED_PERMANENTLY, HttpStatus.SC_MOVED_TEMPORARILY ->
                Optional.of(new Request(method, next, kept, null)).filter(request -> onlyReads);
            case HttpStatus.SC_TEMPORARY_REDIRECT, HttpStatus.SC_PERMANENT_REDIRECT ->
                Optional.of(new Request(method, next, kept, sameServer ? body : null))
                        .filter(request -> onlyReads || sameServer);
            default -> Optional.empty();
        };
    }

    /** Without the path and the query, which may hold secrets. */
    @Override
    public String toString() {
        return method + " to " + Urls.origin(url);
    }
}

package io.pumphouse.routes.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Value;
import io.pumphouse.routes.server.CertificateCheck;
import io.pumphouse.routes.server.Server;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** One run of an {@code http} step: it follows redirects, judges the answer and keeps it. */
final class Call {
    private static final int MOST_REDIRECTS = 10;
    private static final int MOST_BODY_BYTES = 1 << 20;
    private static final int QUOTED_BYTES = 300;
    private static final Set<Integer> NOT_DONE_YET = Set.of(408, 429, 503);
    private static final Set<Integer> LOST_ON_THE_WAY = Set.of(502, 504);

    private final HttpTask.Settings settings;
    private final @Nullable Server server;
    private final @Nullable Path download;
    private final StepContext context;
    private @Nullable Request next;
    private boolean repeatable;
    private Map<String, Value> outputs = Map.of();

    Call(HttpTask.Settings settings, @Nullable Server server, @Nullable Path download, StepContext context) {
        this.settings = settings;
        this.server = server;
        this.download = download;
        this.context = context;
    }

    Map<String, Value> run(Request first) throws Exception {
        next = first;
        repeatable = first.isRepeatable();
        Duration timeout = settings.timeout() != null
                ? settings.timeout()
                : server != null ? Duration.ofMillis(server.timeoutMillis()) : Server.DEFAULT_TIMEOUT;
        for (int redirects = 0; next != null; redirects++) {
            Request request = next;
            next = null;
            if (redirects > MOST_REDIRECTS) {
                throw new PumphouseException(
                        ErrorCode.REQUEST_REFUSED,
                        null,
                        first + " is redirected in a circle; check the URL and the login");
            }
            boolean ownServer = Urls.origin(request.url()).equals(Urls.origin(first.url()));
            CertificateCheck check =
                    server != null && ownServer && Urls.isSecure(request.url()) ? CertificateCheck.of(server) : null;
            try {
                RequestEndpoint.send(request, check, timeout, context, response -> take(request, response));
            } catch (IOException e) {
                if (check != null) {
                    check.explain(e);
                }
                throw unanswered(request, e, redirects == 0);
            }
        }
        return outputs;
    }

    private void take(Request request, ClassicHttpResponse response) throws IOException {
        int status = response.getCode();
        boolean success = status >= HttpStatus.SC_SUCCESS && status < HttpStatus.SC_REDIRECTION;
        HttpEntity entity = response.getEntity();
        InputStream in = entity == null ? InputStream.nullInputStream() : entity.getContent();
        if (settings.accept().isEmpty() ? !success : !settings.accept().contains(status)) {
            next = Optional.ofNullable(response.getFirstHeader("Location"))
                    .flatMap(location -> request.redirected(status, location.getValue()))
                    .orElse(null);
            if (next == null) {
                throw refused(request, status, new String(in.readNBytes(QUOTED_BYTES), UTF_8));
            }
            return;
        }
        String body = null;
        if (download != null && success) {
            save(in, context.stage(download));
        } else {
            body = text(request, in, entity == null ? null : ContentType.parseLenient(entity.getContentType()));
        }
        outputs = Map.of("status", new Value(DataType.INT, status), "body", Value.of(body));
    }

    /** A failure of the file comes unchecked, so that it is not taken for the server's. */
    private static void save(InputStream in, Path file) throws IOException {
        byte[] chunk = new byte[64 * 1024];
        try (OutputStream out = Files.newOutputStream(file)) {
            for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
                try {
                    out.write(chunk, 0, count);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
    }

    private static String text(Request request, InputStream in, @Nullable ContentType type) throws IOException {
        byte[] bytes = in.readNBytes(MOST_BODY_BYTES + 1);
        if (bytes.length > MOST_BODY_BYTES) {
            throw new PumphouseException(
                    ErrorCode.LIMIT_EXCEEDED,
                    null,
                    "the answer of " + request + " is larger than 1 MB; save it with 'download'");
        }
        Charset charset = type == null ? UTF_8 : type.getCharset(UTF_8);
        try {
            return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new PumphouseException(
                    ErrorCode.BAD_ENCODING,
                    null,
                    "the answer of " + request + " is not " + charset + " text; save it with 'download'",
                    e);
        }
    }

    private PumphouseException refused(Request request, int status, String words) {
        String said =
                withoutSecrets(request, words).replaceAll("[\\s\\p{Cc}]+", " ").strip();
        String problem = request + " was answered with status " + status;
        if (status == HttpStatus.SC_UNAUTHORIZED || status == HttpStatus.SC_FORBIDDEN) {
            // Not quoted, since such an answer may repeat the login.
            return new PumphouseException(
                    ErrorCode.LOGIN_REFUSED,
                    null,
                    problem + "; check the connection's 'token', or its 'user' and 'password'");
        }
        problem += said.isEmpty() ? "" : " (" + said + ")";
        if (NOT_DONE_YET.contains(status)
                ? repeatable || !request.isRepeatable()
                : repeatable && LOST_ON_THE_WAY.contains(status)) {
            return new PumphouseException(ErrorCode.UNAVAILABLE, null, problem + "; try again later");
        }
        boolean redirect = status >= HttpStatus.SC_REDIRECTION && status < HttpStatus.SC_CLIENT_ERROR;
        return new PumphouseException(
                ErrorCode.REQUEST_REFUSED,
                null,
                problem + (redirect ? ", a redirect that is not safe to follow; use the new URL" : "; mend the request")
                        + ", or list the status in 'accept'");
    }

    private String withoutSecrets(Request request, String words) {
        String login = request.headers().get("Authorization");
        String rest = login == null || login.isBlank()
                ? words
                : words.replace(login.substring(login.indexOf(' ') + 1), "***");
        return server == null ? rest : server.withoutSecrets(rest);
    }

    private PumphouseException unanswered(Request request, IOException failure, boolean first) {
        String problem = request + " failed (" + Server.deepest(failure) + "); ";
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException) {
                return new PumphouseException(
                        ErrorCode.LOGIN_REFUSED,
                        null,
                        problem
                                + "its certificate is not trusted for that name, so check the URL, or use a connection with 'certificate'");
            }
        }
        boolean neverSent = failure instanceof ConnectException
                || failure instanceof ConnectTimeoutException
                || failure instanceof NoRouteToHostException
                || failure instanceof UnknownHostException;
        // An outage is tried again unasked, which must not order twice what may have been done.
        return repeatable || (first && neverSent)
                ? new PumphouseException(ErrorCode.UNAVAILABLE, null, problem + "check the server and the network")
                : new PumphouseException(
                        ErrorCode.REQUEST_REFUSED,
                        null,
                        problem + "the server may have acted, so look there before you retry");
    }
}

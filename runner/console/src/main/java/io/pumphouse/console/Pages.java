package io.pumphouse.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.Header;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.UUID;

/** The console's page and its scripts, which hold no data and so need no login. */
public final class Pages {
    private static final String INDEX = "web/index.html";
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-%s';"
            + " img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    private Pages() {}

    /** False in a build that was made without Node. */
    public static boolean areBuilt() {
        return Pages.class.getResource(INDEX) != null;
    }

    /** Whether a browser is asking for a path that the console's own router should look at. */
    static boolean isWanted(Context context) {
        return context.method().equals(HandlerType.GET)
                && !context.path().matches("/(api|assets)/.*")
                && requireNonNullElse(context.header(Header.ACCEPT), "").contains("text/html");
    }

    static void page(Context context) {
        // The code editor writes style sheets, which this admits.
        String nonce = UUID.randomUUID().toString();
        try (InputStream page = Pages.class.getResourceAsStream(areBuilt() ? INDEX : "unbuilt.html")) {
            context.status(200)
                    .header(Header.CONTENT_SECURITY_POLICY, POLICY.formatted(nonce))
                    .contentType("text/html; charset=utf-8")
                    .result(new String(page.readAllBytes(), UTF_8)
                            .replace("STYLE_NONCE", nonce)
                            .getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void asset(Context context) {
        String name = context.pathParam("name");
        ContentType type = ContentType.contentTypeByExtension(name.substring(name.lastIndexOf('.') + 1));
        InputStream content =
                name.matches("\\w[\\w.-]*") ? Pages.class.getResourceAsStream("web/assets/" + name) : null;
        if (type == null || content == null) {
            throw new NotFoundResponse();
        }
        // Its name holds a hash of its content.
        context.header(Header.CACHE_CONTROL, "max-age=31536000, immutable")
                .contentType(type)
                .result(content);
    }
}

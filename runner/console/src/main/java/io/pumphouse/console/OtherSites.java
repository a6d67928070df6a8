package io.pumphouse.console;

import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.Header;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.console.access.Sessions;
import java.util.Set;
import java.util.stream.Stream;

/** Refuses what another site makes a browser send, whether directly or by pointing its own name at this server. */
record OtherSites(Listener listener) implements Handler {
    private static final Set<String> OPEN_PATHS = Set.of("/health", "/health/live", "/metrics");

    @Override
    public void handle(Context context) {
        String host = context.req().getServerName();
        if (!isOurs(host) && !needsNoName(context)) {
            throw HttpProblem.forbidden("this server does not answer to the name " + RowErrors.quote(host)
                    + "; add it to 'http.names' in the configuration");
        }
        boolean followsLink = Pages.isWanted(context) && "navigate".equals(context.header("Sec-Fetch-Mode"));
        if (isFromElsewhere(context) && !followsLink) {
            throw HttpProblem.forbidden("the request comes from another site; open the console at its own address");
        }
    }

    /** Nobody can rebind an address, only a name. */
    private boolean isOurs(String host) {
        return host.matches("[0-9.]+|\\[.*]")
                || Stream.concat(Stream.of("localhost", listener.host()), listener.names().stream())
                        .anyMatch(host::equalsIgnoreCase);
    }

    /** Programs come by many names. The API will check their token, and health is no secret on a network. */
    private boolean needsNoName(Context context) {
        return (context.path().startsWith("/api/")
                        && Sessions.bearerToken(context).isPresent())
                || (OPEN_PATHS.contains(context.path()) && !listener.isOnLoopback());
    }

    /** Browsers send Sec-Fetch-Site only with TLS or to loopback. */
    private static boolean isFromElsewhere(Context context) {
        String site = context.header("Sec-Fetch-Site");
        if (site != null) {
            return !Set.of("same-origin", "none").contains(site);
        }
        String origin = context.header(Header.ORIGIN);
        return origin != null
                && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(requireNonNullElse(context.host(), ""));
    }
}

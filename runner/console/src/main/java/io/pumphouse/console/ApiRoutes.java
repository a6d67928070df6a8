package io.pumphouse.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.pumphouse.console.access.Sessions;
import io.pumphouse.console.api.Endpoint;
import io.pumphouse.console.api.OpenApi;
import io.pumphouse.console.api.Route;
import io.pumphouse.engine.Json;
import io.pumphouse.engine.access.Role;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;

/** Everything under {@code /api}, and the login that opens it. */
final class ApiRoutes {
    private ApiRoutes() {}

    static void add(JavalinConfig config, Listener listener, Site site, Console console, TriggerRoute triggers) {
        Sessions sessions = new Sessions(console.accounts(), console.audit());
        config.routes.post("/login", sessions::logIn);
        // Also for paths that lead nowhere, so that a stranger learns nothing.
        config.routes.before("/api/*", context -> {
            if (!context.path().startsWith("/api/triggers/") || !hasToken(context, site.token())) {
                sessions.authenticate(context);
            }
        });
        if (listener.isShared()) {
            // They name every package and queue, which a department must not learn.
            config.routes.before("/metrics", context -> {
                sessions.authenticate(context);
                if (!Sessions.isStaff(context)
                        || !Sessions.user(context).packages().isEmpty()) {
                    throw HttpProblem.forbidden(
                            "metrics cover all packages; use the token of a viewer who has them all");
                }
            });
        }

        List<Endpoint<?>> endpoints = new ArrayList<>(sessions.endpoints());
        console.areas().forEach(area -> endpoints.addAll(area.endpoints()));
        endpoints.add(Endpoint.get("/api/openapi.json", Role.VIEWER, "Describe the API")
                .aboutOwnPackages()
                .answers(Json.class, call -> OpenApi.describe(endpoints)));
        for (Endpoint<?> endpoint : endpoints) {
            config.routes.addHttpHandler(
                    endpoint.head().method(),
                    endpoint.head().path(),
                    new Route<>(endpoint, Sessions::user, console.audit()));
        }

        config.routes.post("/api/triggers/{name}", context -> {
            if (!hasToken(context, site.token())) {
                throw HttpProblem.forbidden("a trigger does not take a user's login; send the token of 'http.token'");
            }
            triggers.handle(context);
        });
    }

    private static boolean hasToken(Context context, String token) {
        // isEqual takes a time that depends only on the length of its first argument.
        return !token.isBlank()
                && Sessions.bearerToken(context)
                        .filter(given -> MessageDigest.isEqual(given.getBytes(UTF_8), token.getBytes(UTF_8)))
                        .isPresent();
    }
}

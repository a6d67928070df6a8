package io.pumphouse.console;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpResponseException;
import io.javalin.util.JavalinException;
import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.engine.Json;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.TreeMap;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The worker's web server: health, metrics, the HTTP trigger, the API and the console. */
public final class WebServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);
    private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";
    private static final int FEWEST_THREADS = 3;
    // Beyond those that uploads and waits can hold, so that health checks and the console are answered.
    private static final int SPARE_THREADS = 64;
    private static final Duration LAST_ANSWERS = Duration.ofSeconds(5);

    private final Javalin javalin;

    private WebServer(Javalin javalin) {
        this.javalin = javalin;
    }

    /** Returns once it is listening. */
    public static WebServer start(Listener listener, Site site, Console console) {
        return start(listener, site, console, Submission.LARGEST_FILE);
    }

    static WebServer start(Listener listener, Site site, Console console, long largestFile) {
        Javalin javalin = Javalin.create(config -> {
            configure(config);
            config.jetty.addConnector((server, http) -> connector(listener, server, http));
            route(config, listener, site);
            ApiRoutes.add(config, listener, site, console, new TriggerRoute(site, largestFile));
        });
        try {
            javalin.start();
        } catch (JavalinException failure) {
            javalin.stop();
            throw cannotListen(listener.host(), listener.port(), failure);
        }
        // Set only now, since a server that failed to start cannot stop gracefully.
        javalin.jettyServer().server().setStopTimeout(LAST_ANSWERS.toMillis());
        return new WebServer(javalin);
    }

    public int port() {
        return javalin.port();
    }

    /** Gives the requests under way a few seconds to be answered. */
    @Override
    public void close() {
        try {
            javalin.stop();
        } catch (JavalinException unfinished) {
            LOG.warn("the web server stopped with requests unanswered");
        }
    }

    private static void configure(JavalinConfig config) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.http.prefer405over404 = true;
        config.http.compressionStrategy = CompressionStrategy.NONE;
        QueuedThreadPool threads = new QueuedThreadPool(TriggerRoute.MOST_AT_ONCE + SPARE_THREADS, FEWEST_THREADS);
        threads.setName("http");
        threads.setReservedThreads(0);
        config.jetty.threadPool = threads;
        config.jetty.modifyHttpConfiguration(http -> http.setSendServerVersion(false));
        config.jetty.modifyServer(server -> server.setErrorHandler(Errors::answerUnroutable));
    }

    private static void route(JavalinConfig config, Listener listener, Site site) {
        config.routes.before(context -> context.header(Header.X_CONTENT_TYPE_OPTIONS, "nosniff")
                .header(Header.CACHE_CONTROL, "no-store")
                .header(Header.CONTENT_SECURITY_POLICY, "default-src 'none'; frame-ancestors 'none'")
                .header(Header.REFERRER_POLICY, "same-origin")
                .contentType(ContentType.JSON));
        config.routes.before(new OtherSites(listener));
        config.routes.get("/", Pages::page);
        config.routes.get("/assets/{name}", Pages::asset);
        config.routes.get("/health", context -> health(context, site.health()));
        config.routes.get(
                "/health/live",
                context -> context.result(new Json().put("status", "alive").toString()));
        config.routes.get(
                "/metrics", context -> context.contentType(PROMETHEUS_TEXT).result(site.metrics()));

        config.routes.exception(HttpResponseException.class, (unrouted, context) -> {
            if (Pages.isWanted(context)) {
                Pages.page(context);
            } else {
                Errors.answer(unrouted, context);
            }
        });
        config.routes.exception(Exception.class, Errors::answer);
    }

    private static Connector connector(Listener listener, Server server, HttpConfiguration http) {
        SslContextFactory.Server tls = null;
        if (listener.tls() != null) {
            tls = new SslContextFactory.Server();
            tls.setSslContext(listener.tls());
            // OtherSites judges the host's name.
            http.addCustomizer(new SecureRequestCustomizer(false));
        }
        ServerConnector connector = new ServerConnector(server, tls, new HttpConnectionFactory(http));
        connector.setHost(listener.host());
        connector.setPort(listener.port());
        return connector;
    }

    private static void health(Context context, Site.Health health) {
        Json checks = new Json();
        new TreeMap<>(health.checks()).forEach((name, passed) -> checks.put(name, passed ? "up" : "down"));
        String unready = health.draining() ? "draining" : "unavailable";
        Json body =
                new Json().put("status", health.isReady() ? "ready" : unready).put("checks", checks);
        context.status(health.isReady() ? 200 : 503).result(body.toString());
    }

    private static PumphouseException cannotListen(String host, int port, JavalinException failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String reason = cause instanceof UnresolvedAddressException ? "unknown host" : cause.getMessage();
        return new PumphouseException(
                ErrorCode.BAD_SETTING,
                null,
                "the web server cannot listen on " + host + ":" + port + " (" + reason
                        + "); stop what is using the port, or change 'http.port' or 'http.host'",
                failure);
    }
}

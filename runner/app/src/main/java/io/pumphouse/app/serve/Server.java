package io.pumphouse.app.serve;

import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.app.Installation;
import io.pumphouse.app.broker.EmbeddedBroker;
import io.pumphouse.app.output.Printable;
import io.pumphouse.engine.Engine;
import io.pumphouse.engine.model.PackageSet;
import io.pumphouse.engine.run.Runner;
import io.pumphouse.routes.BrokerAddress;
import io.pumphouse.routes.Outbox;
import io.pumphouse.routes.QueueRoutes;
import io.pumphouse.worker.RunLog;
import io.pumphouse.worker.RunMetrics;
import io.pumphouse.worker.Worker;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running worker: the broker if it is embedded, a route for each trigger, and a watch on the package files. */
public final class Server implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);
    private static final long REFRESH_MILLIS = 1000;

    /** In the order of closing, which is the reverse of starting. */
    private final Deque<Runnable> closers = new ArrayDeque<>();

    private final PrometheusMeterRegistry metrics = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final PackageSet packages;
    private String brokerDescription = "external broker";

    private Server(Engine engine) {
        packages = new PackageSet(engine.packageFolder(), engine.compiler());
    }

    /** Returns once every trigger is listening. */
    public static Server start(Installation installation) {
        Server server = new Server(installation.engine());
        try {
            server.startParts(installation);
            return server;
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void startParts(Installation installation) {
        Engine engine = installation.engine();
        packages.refresh();
        Triggers.logProblems(packages);
        BrokerAddress broker = broker(new BrokerAccess(engine.configuration()));
        Runner runner = engine.newRunner(installation.catalog(), List.of(new RunLog(), new RunMetrics(metrics)));
        closers.push(runner::close);
        Outbox outbox = new Outbox(broker);
        closers.push(outbox::close);
        QueueRoutes routes = new QueueRoutes(broker);
        closers.push(routes::close);
        Worker worker = new Worker(engine, runner);
        Triggers triggers =
                new Triggers(packages, routes, active -> new WorkerHost(active, worker, outbox, runner.history()));
        triggers.refresh();
        ScheduledExecutorService watch =
                Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "package-watch"));
        closers.push(watch::shutdown);
        watch.scheduleWithFixedDelay(() -> refresh(triggers), REFRESH_MILLIS, REFRESH_MILLIS, TimeUnit.MILLISECONDS);
    }

    private BrokerAddress broker(BrokerAccess access) {
        if (!access.isEmbedded()) {
            return access.address();
        }
        EmbeddedBroker broker = access.startEmbedded(packages.queues());
        closers.push(broker::close);
        brokerDescription = "broker on " + access.address().url();
        return broker.address();
    }

    private static void refresh(Triggers triggers) {
        try {
            triggers.refresh();
        } catch (RuntimeException e) {
            LOG.warn(
                    "changed packages are not in use yet: {}",
                    PumphouseException.of(e).getMessage());
        }
    }

    public String describe() {
        int invalid = packages.problems().size();
        return Printable.count(packages.packages().size(), "package")
                + (invalid == 0 ? "" : " (and " + invalid + " invalid)")
                + ", " + Printable.count(packages.queues().size(), "queue") + ", " + brokerDescription;
    }

    /** Lets running loads finish. */
    @Override
    public synchronized void close() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }
}

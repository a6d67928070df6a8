package io.pumphouse.app.serve;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.delivery.Feed;
import io.pumphouse.api.delivery.Trigger;
import io.pumphouse.api.delivery.TriggerHost;
import io.pumphouse.app.output.Printable;
import io.pumphouse.app.output.Terminal;
import io.pumphouse.engine.model.DataPackage;
import io.pumphouse.engine.model.PackageSet;
import io.pumphouse.routes.QueueInspector;
import io.pumphouse.routes.QueueRoutes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the routes in step with the package files. */
final class Triggers {
    private static final Logger LOG = LoggerFactory.getLogger(Triggers.class);

    /** A trigger that is listening, and the version of its package that new runs use. */
    record Active(Trigger trigger, AtomicReference<DataPackage> current) {
        DataPackage pack() {
            return requireNonNull(current.get());
        }
    }

    private final PackageSet packages;
    private final QueueRoutes routes;
    private final QueueInspector broker;
    private final Function<Active, TriggerHost> hosts;
    private final Map<String, Active> byQueue = new ConcurrentHashMap<>();
    private volatile boolean upToDate;

    Triggers(PackageSet packages, QueueRoutes routes, QueueInspector broker, Function<Active, TriggerHost> hosts) {
        this.packages = packages;
        this.routes = routes;
        this.broker = broker;
        this.hosts = hosts;
    }

    static void logProblems(PackageSet packages) {
        packages.problems().stream()
                .flatMap(problem -> Terminal.problemsIn(problem).stream())
                .forEach(error -> LOG.error("{}", error));
    }

    List<Trigger> active() {
        return byQueue.values().stream().map(Active::trigger).toList();
    }

    boolean areUpToDate() {
        return upToDate;
    }

    /** Picks up changed files. If the broker gets in the way, the next call tries again. */
    synchronized void refresh() {
        if (packages.refresh()) {
            upToDate = false;
            logProblems(packages);
        }
        if (!upToDate) {
            Set<String> wanted = Set.copyOf(packages.queues());
            for (String queue : List.copyOf(byQueue.keySet())) {
                if (!wanted.contains(queue)) {
                    stop(queue);
                    logAbandoned(queue);
                }
            }
            packages.packages().forEach(pack -> pack.triggers().forEach(declared -> update(declared.trigger(), pack)));
            upToDate = true;
        }
    }

    private void logAbandoned(String queue) {
        LOG.info("nothing listens on {} any more", queue);
        long waiting = broker.depth(queue);
        if (waiting > 0) {
            LOG.warn(
                    "{} still holds {}; put its trigger back as it was until the queue is empty",
                    queue,
                    Printable.count(waiting, "message"));
        }
    }

    private void update(Trigger trigger, DataPackage pack) {
        Active existing = byQueue.get(trigger.queue());
        if (existing != null && existing.pack().source().equals(pack.source())) {
            return;
        }
        if (existing != null && existing.trigger().equals(trigger)) {
            existing.current().set(pack);
        } else {
            stop(trigger.queue());
            start(new Active(trigger, new AtomicReference<>(pack)));
        }
        LOG.info("{} (version {}) listens on {}", pack.name(), pack.source().version(), trigger.queue());
    }

    private void start(Active active) {
        Trigger trigger = active.trigger();
        TriggerHost host = hosts.apply(active);
        Optional<Feed> feed = trigger.feed(host);
        routes.listen(trigger.queue(), trigger.concurrency(), feed.isPresent() ? feed.get() : host);
        feed.ifPresent(present -> routes.feeds().start(trigger.queue(), present));
        byQueue.put(trigger.queue(), active);
    }

    private void stop(String queue) {
        routes.feeds().stop(queue);
        routes.stopListening(queue);
        byQueue.remove(queue);
    }
}

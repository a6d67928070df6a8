package io.pumphouse.app.serve;

import com.zaxxer.hikari.metrics.micrometer.MicrometerMetricsTrackerFactory;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.database.JdbcDatabase;
import io.pumphouse.engine.run.RunListener;
import io.pumphouse.routes.QueueInspector;
import io.pumphouse.worker.RunMetrics;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What {@code /metrics} shows: runs, queues, pools and the JVM. */
final class Metrics implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Metrics.class);

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final JvmGcMetrics collector = new JvmGcMetrics();
    private final Map<MultiGauge, ToDoubleFunction<String>> queueGauges = new LinkedHashMap<>();

    Metrics(List<JdbcDatabase> databases, QueueInspector broker) {
        Stream.of(
                        collector,
                        new JvmMemoryMetrics(),
                        new JvmThreadMetrics(),
                        new ProcessorMetrics(),
                        new UptimeMetrics(),
                        new FileDescriptorMetrics())
                .forEach(binder -> binder.bindTo(registry));
        databases.forEach(database -> database.reportPoolTo(new MicrometerMetricsTrackerFactory(registry)));
        queueGauge("pumphouse.queue.depth", "Messages waiting or running", broker::depth);
        queueGauge("pumphouse.queue.failed", "Messages in the failed queue", broker::failedCount);
        queueGauge(
                "pumphouse.queue.oldest.message.seconds",
                "Age of the first message that no worker has taken",
                queue -> broker.oldestWaiting(queue)
                        .map(sent -> Duration.between(sent, Instant.now()).toMillis() / 1000.0)
                        .orElse(0.0));
    }

    private void queueGauge(String name, String description, ToDoubleFunction<String> value) {
        queueGauges.put(MultiGauge.builder(name).description(description).register(registry), value);
    }

    RunListener runListener() {
        return new RunMetrics(registry);
    }

    /** Queues that the broker cannot report on are left out, not shown as empty. */
    synchronized String scrape(List<String> queues) {
        try {
            queueGauges.forEach((gauge, value) -> gauge.register(
                    queues.stream()
                            .map(queue -> MultiGauge.Row.of(Tags.of("queue", queue), value.applyAsDouble(queue)))
                            .toList(),
                    true));
        } catch (PumphouseException e) {
            LOG.debug("no queue metrics: {}", e.getMessage());
            queueGauges.keySet().forEach(gauge -> gauge.register(List.of(), true));
        }
        return registry.scrape();
    }

    @Override
    public void close() {
        collector.close();
        registry.close();
    }
}

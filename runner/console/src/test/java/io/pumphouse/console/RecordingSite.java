package io.pumphouse.console;

import io.pumphouse.api.connection.NamedConnection;
import io.pumphouse.api.delivery.TriggerScope;
import io.pumphouse.api.delivery.TriggerScope.Parameter;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.settings.Name;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;

/** A worker that keeps what is posted to it. */
final class RecordingSite implements Site {
    static final String TOKEN = "open-sesame";

    private static final Map<String, List<Parameter>> PACKAGES = Map.of(
            "orders",
                    List.of(
                            new Parameter("day", DataType.DATE, false, true),
                            new Parameter("note", DataType.STRING, false, false)),
            "sales",
                    List.of(
                            new Parameter("file", DataType.STRING, true, true),
                            new Parameter("rates", DataType.STRING, true, false),
                            new Parameter("department", DataType.STRING, false, true)));

    record Posted(String queue, Message message, byte[] content, Duration timeout) {}

    private record Declared(String packageName, List<Parameter> parameters) implements TriggerScope {
        @Override
        public <C extends NamedConnection> C connection(Name name, Class<C> type) {
            throw new AssertionError("an HTTP trigger needs no connection");
        }
    }

    final List<Posted> posted = new CopyOnWriteArrayList<>();
    volatile Health health;
    volatile String token;
    volatile Optional<String> summary;
    volatile Runnable beforePost;
    volatile Path spool;

    void reset(Path folder) {
        posted.clear();
        health = new Health(Map.of("broker", true, "catalog", true), false);
        token = TOKEN;
        summary = Optional.empty();
        beforePost = () -> {};
        spool = folder;
    }

    @Override
    public Health health() {
        return health;
    }

    @Override
    public String metrics() {
        return "pumphouse_runs_total 3\n";
    }

    @Override
    public String token() {
        return token;
    }

    @Override
    public Optional<HttpTrigger.Prepared> trigger(String name) {
        return Optional.ofNullable(PACKAGES.get(name))
                .map(parameters ->
                        new HttpTrigger().prepare(new HttpTrigger.Settings(null, 1), new Declared(name, parameters)));
    }

    @Override
    public Path newSpoolFile() {
        return spool.resolve(UUID.randomUUID().toString());
    }

    @Override
    public void post(String queue, Message message) {
        postAndWait(queue, message, Duration.ZERO);
    }

    @Override
    public Optional<String> postAndWait(String queue, Message message, Duration timeout) {
        beforePost.run();
        try {
            byte[] content = message.file() == null
                    ? new byte[0]
                    : Files.readAllBytes(message.file().path());
            posted.add(new Posted(queue, message, content, timeout));
            return summary;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

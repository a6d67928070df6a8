package io.pumphouse.routes.drop;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.delivery.Cause;
import io.pumphouse.api.delivery.Delivery;
import io.pumphouse.api.delivery.Feed;
import io.pumphouse.api.delivery.TriggerHost;
import io.pumphouse.api.delivery.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A queue and a worker in miniature: each load key loads once, and a load that fails commits nothing. */
final class Host implements TriggerHost {
    final Deque<Delivery> queue = new ArrayDeque<>();
    final List<String> loaded = new ArrayList<>();
    final List<Map<String, String>> properties = new ArrayList<>();
    final List<String> revoked = new ArrayList<>();
    final Map<String, Verdict> outcomes = new LinkedHashMap<>();
    private final Map<String, String> notes = new HashMap<>();
    private final Path spool;
    Runnable duringLoad = () -> {};
    Runnable afterCommit = () -> {};
    boolean isBrokerDown;
    boolean isDatabaseDown;

    Host(Path spool) {
        this.spool = spool;
    }

    /** Delivers until the queue is empty, or its head has to wait. */
    void drain(Feed feed) {
        while (!queue.isEmpty() && !(feed.deliver(queue.getFirst()) instanceof Verdict.Wait)) {
            queue.removeFirst();
        }
    }

    @Override
    public Verdict deliver(Delivery delivery) {
        if (isDatabaseDown) {
            return new Verdict.Wait(Duration.ofSeconds(1));
        }
        String key = delivery.properties().getOrDefault(Delivery.LOAD_KEY, delivery.identity());
        Verdict verdict = outcomes.computeIfAbsent(key, fresh -> run(delivery, "run" + outcomes.size()));
        afterCommit.run();
        return verdict;
    }

    private Verdict run(Delivery delivery, String run) {
        if (delivery.body() instanceof Delivery.RefusedBody refused) {
            return new Verdict.Reject("{}", run, ErrorCode.BAD_MESSAGE, refused.reason());
        }
        try {
            ((Delivery.FileBody) delivery.body()).content().saveTo(spool);
            duringLoad.run();
            ((Cause.Dropped) delivery.cause()).confirmWhole().run();
            if (Files.size(spool) == 0) {
                return new Verdict.Reject("{}", run, ErrorCode.EMPTY_INPUT, "the file is empty");
            }
            loaded.add(new String(Files.readAllBytes(spool), UTF_8));
            properties.add(delivery.properties());
            return new Verdict.Acknowledge("{\"run\":\"" + run + "\"}");
        } catch (PumphouseException e) {
            return new Verdict.Reject("{}", run, e.code(), e.problem());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void post(String loadKey, Map<String, String> posted) {
        if (isBrokerDown) {
            throw new PumphouseException(ErrorCode.UNAVAILABLE, null, "the broker is down");
        }
        Map<String, String> all = new HashMap<>(posted);
        all.put(Delivery.LOAD_KEY, loadKey);
        queue.add(new Delivery("drops", UUID.randomUUID().toString(), 1, all, new Delivery.JsonBody("")));
    }

    @Override
    public Map<String, String> notes() {
        return Map.copyOf(notes);
    }

    @Override
    public void note(String key, String value) {
        notes.put(key, value);
    }

    @Override
    public void forget(String key) {
        notes.remove(key);
    }

    @Override
    public void revoke(String loadKey, String reason) {
        revoked.add(loadKey);
    }
}

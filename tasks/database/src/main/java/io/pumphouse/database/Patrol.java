package io.pumphouse.database;

import java.time.Duration;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Visits each of a changing set of things now and then, on a thread that starts with the first of them. */
final class Patrol<T> implements AutoCloseable {
    private final String name;
    private final long periodMillis;
    private final Consumer<T> visit;
    private final Set<T> members = ConcurrentHashMap.newKeySet();
    private @Nullable Timer timer;

    Patrol(String name, Duration period, Consumer<T> visit) {
        this.name = name;
        this.periodMillis = period.toMillis();
        this.visit = visit;
    }

    synchronized void add(T member) {
        members.add(member);
        if (timer == null) {
            timer = new Timer(name, true);
            TimerTask round = new TimerTask() {
                @Override
                public void run() {
                    members.forEach(visit);
                }
            };
            timer.schedule(round, periodMillis, periodMillis);
        }
    }

    void remove(T member) {
        members.remove(member);
    }

    @Override
    public synchronized void close() {
        if (timer != null) {
            timer.cancel();
        }
    }
}

package io.pumphouse.database;

import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Shows the server that this process is alive, so that its idle time-out ends only abandoned transactions. */
final class Heartbeat implements AutoCloseable {
    private static final long PERIOD_MILLIS = 60_000;

    private final Set<JdbcSession> sessions = ConcurrentHashMap.newKeySet();
    private @Nullable Timer timer;

    synchronized void add(JdbcSession session) {
        sessions.add(session);
        if (timer == null) {
            timer = new Timer("database-heartbeat", true);
            TimerTask beat = new TimerTask() {
                @Override
                public void run() {
                    sessions.forEach(JdbcSession::keepAlive);
                }
            };
            timer.schedule(beat, PERIOD_MILLIS, PERIOD_MILLIS);
        }
    }

    void remove(JdbcSession session) {
        sessions.remove(session);
    }

    @Override
    public synchronized void close() {
        if (timer != null) {
            timer.cancel();
        }
    }
}

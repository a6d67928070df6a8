package io.pumphouse.catalog;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.PumphouseException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Lets the writes of concurrent runs share a transaction, and so one wait for the disk. */
final class GroupCommit {

    private static final class Request<T> {
        private final CatalogDatabase.Work<T> write;
        private @Nullable T result;
        private @Nullable RuntimeException failure;
        private boolean done;

        Request(CatalogDatabase.Work<T> write) {
            this.write = write;
        }

        void apply(Statements sql) throws SQLException {
            result = write.apply(sql);
        }
    }

    private final CatalogDatabase database;
    private final Queue<Request<?>> waiting = new ConcurrentLinkedQueue<>();
    private final ReentrantLock turn = new ReentrantLock();

    GroupCommit(CatalogDatabase database) {
        this.database = database;
    }

    /** Returns once the write is durable. Whoever has the turn commits all the writes that are waiting. */
    <T> T commit(CatalogDatabase.Work<T> write) {
        Request<T> request = new Request<>(write);
        waiting.add(request);
        turn.lock();
        try {
            if (!request.done) {
                List<Request<?>> group = new ArrayList<>();
                for (Request<?> next = waiting.poll(); next != null; next = waiting.poll()) {
                    group.add(next);
                }
                commitTogether(group);
            }
        } finally {
            turn.unlock();
        }
        if (request.failure != null) {
            throw request.failure;
        }
        return requireNonNull(request.result);
    }

    private void commitTogether(List<Request<?>> group) {
        try {
            database.write(sql -> {
                for (Request<?> request : group) {
                    request.apply(sql);
                }
                return group;
            });
        } catch (RuntimeException | Error e) {
            PumphouseException failure = PumphouseException.of(e);
            if (group.size() > 1 && !failure.isTransient()) {
                // One bad write must not fail its neighbours.
                group.forEach(request -> commitTogether(List.of(request)));
                return;
            }
            group.forEach(request -> request.failure = failure);
        }
        group.forEach(request -> request.done = true);
    }
}

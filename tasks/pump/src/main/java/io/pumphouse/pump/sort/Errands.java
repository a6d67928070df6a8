package io.pumphouse.pump.sort;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.PumphouseException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Does work in order on a thread of its own, a few steps behind its caller. A short job never starts the thread. */
final class Errands implements AutoCloseable {
    private static final int DONE_AT_ONCE = 4;
    private static final int MOST_WAITING = 6;

    private final Deque<Future<?>> waiting = new ArrayDeque<>();
    private @Nullable ExecutorService worker;
    private int done;

    /** May throw the failure of earlier work. */
    void add(Runnable work) {
        if (done < DONE_AT_ONCE) {
            done++;
            work.run();
            return;
        }
        if (worker == null) {
            String name = Thread.currentThread().getName() + "-sort";
            worker = Executors.newSingleThreadExecutor(errands -> new Thread(errands, name));
        }
        waiting.add(worker.submit(work));
        awaitAllBut(MOST_WAITING);
    }

    void awaitAll() {
        awaitAllBut(0);
    }

    private void awaitAllBut(int most) {
        try {
            while (waiting.size() > most) {
                waiting.remove().get();
            }
        } catch (ExecutionException failure) {
            throw PumphouseException.of(requireNonNull(failure.getCause()));
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw PumphouseException.of(interrupt);
        }
    }

    /** Stops the work and waits for that, even if the caller is interrupted, since the work uses the caller's files. */
    @Override
    public void close() {
        if (worker == null) {
            return;
        }
        worker.shutdownNow();
        boolean wasInterrupted = false;
        while (!worker.isTerminated()) {
            try {
                worker.awaitTermination(1, TimeUnit.DAYS);
            } catch (InterruptedException interrupt) {
                wasInterrupted = true;
            }
        }
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }
}

package io.pumphouse.console.operate;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.console.HttpProblem;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs what an operator starts, in this worker, so that a request need not last as long as the run. */
public final class Background implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Background.class);
    private static final int MOST_AT_ONCE = 32;
    private static final long LOOK_MILLIS = 50;

    private final ExecutorService threads = new ThreadPoolExecutor(
            0, MOST_AT_ONCE, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), work -> new Thread(work, "console-run"));

    /** Returns once the work has begun or ended. A refusal that comes before then is thrown. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void start(Runnable work, BooleanSupplier hasBegun) {
        CompletableFuture<Void> running;
        try {
            running = CompletableFuture.runAsync(work, threads);
        } catch (RejectedExecutionException full) {
            throw HttpProblem.unavailable("this worker is stopping, or has " + MOST_AT_ONCE
                    + " runs from the console already; try again shortly");
        }
        try {
            do {
                running.copy()
                        .completeOnTimeout(null, LOOK_MILLIS, TimeUnit.MILLISECONDS)
                        .join();
            } while (!running.isDone() && !hasBegun.getAsBoolean());
            if (running.isDone()) {
                running.join();
            }
        } catch (CompletionException failed) {
            throw PumphouseException.of(requireNonNull(failed.getCause()));
        }
        running.exceptionally(failure -> {
            LOG.warn("a run from the console stopped: {}", failure.getMessage());
            return null;
        });
    }

    /** Lets the runs finish. */
    @Override
    public void close() {
        threads.shutdown();
        try {
            threads.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

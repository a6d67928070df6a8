package io.pumphouse.pump;

import io.pumphouse.api.PumphouseException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A thread that works a few items ahead of one consumer. Its failure reaches the consumer after the items made before
 * it, so which of two faults is reported does not depend on timing.
 */
final class Producer<T> implements AutoCloseable {
    private static final int CAPACITY = 6;
    // A producer that has filled the queue sleeps until it can make several items in one turn.
    private static final int RESUME_AT = CAPACITY / 2;

    private final Deque<T> items = new ArrayDeque<>(CAPACITY);
    private final Thread thread;
    private boolean ended;
    private boolean closed;
    private @Nullable Throwable failure;

    /** Starts {@code work}, which is given the place to put its items. */
    Producer(String role, Consumer<Consumer<T>> work) {
        thread = new Thread(() -> produce(work), Thread.currentThread().getName() + "-" + role);
        thread.setDaemon(true);
        thread.start();
    }

    private static PumphouseException interrupted() {
        return PumphouseException.of(new InterruptedException());
    }

    private void produce(Consumer<Consumer<T>> work) {
        try {
            work.accept(this::put);
            end(null);
        } catch (Throwable thrown) {
            end(thrown);
        }
    }

    private synchronized void end(@Nullable Throwable thrown) {
        failure = thrown;
        ended = true;
        notifyAll();
    }

    private synchronized void put(T item) {
        items.add(item);
        if (items.size() == 1) {
            notifyAll();
        }
        if (items.size() == CAPACITY) {
            while (items.size() > RESUME_AT && !closed) {
                sleep();
            }
        }
        if (closed) {
            throw interrupted();
        }
    }

    /** The next item, or null after the last. */
    synchronized @Nullable T take() {
        while (items.isEmpty() && !ended) {
            sleep();
        }
        T item = items.poll();
        if (item == null && failure != null) {
            if (failure instanceof Error error) {
                throw error;
            }
            throw PumphouseException.of(failure);
        }
        if (items.size() == RESUME_AT) {
            notifyAll();
        }
        return item;
    }

    @SuppressWarnings("WaitNotInLoop") // Both callers loop.
    private void sleep() {
        try {
            wait();
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw interrupted();
        }
    }

    /** Stops the thread and waits for it, even if the caller is interrupted. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        thread.interrupt();
        boolean wasInterrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException interrupt) {
                wasInterrupted = true;
            }
        }
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }
}

package io.pumphouse.engine.run;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.settings.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells a run, or a part of it, to stop, from any thread. It interrupts a task, but never a commit. */
final class StopSignal implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StopSignal.class);

    private final List<Runnable> hooks = new ArrayList<>();
    private volatile @Nullable PumphouseException reason;
    private @Nullable Thread working;
    private Runnable detach = () -> {};

    /** A signal for a part of the work, which stops with this one or after the time, if there is one. */
    @SuppressWarnings("FutureReturnValueIgnored")
    StopSignal within(@Nullable Duration limit, @Nullable Location location, String what) {
        StopSignal part = new StopSignal();
        StepContext.Registration link = onStop(() -> part.stop(requireNonNull(reason)));
        part.detach = link::close;
        if (limit != null) {
            CompletableFuture<Boolean> expiry =
                    new CompletableFuture<Boolean>().completeOnTimeout(true, limit.toMillis(), TimeUnit.MILLISECONDS);
            expiry.thenRun(() -> part.stop(new PumphouseException(
                    ErrorCode.TIMED_OUT,
                    location,
                    what + " took longer than " + Durations.spell(limit)
                            + "; find what held it up, or raise 'timeout'")));
            part.detach = () -> {
                expiry.cancel(false);
                link.close();
            };
        }
        return part;
    }

    synchronized void stop(PumphouseException why) {
        if (reason == null) {
            reason = why;
            if (working != null) {
                working.interrupt();
            }
            List.copyOf(hooks).forEach(StopSignal::call);
            notifyAll();
        }
    }

    Optional<PumphouseException> reason() {
        return Optional.ofNullable(reason);
    }

    boolean isStopped() {
        return reason != null;
    }

    void check() {
        if (reason != null) {
            throw reason;
        }
    }

    synchronized StepContext.Registration onStop(Runnable hook) {
        hooks.add(hook);
        if (reason != null) {
            call(hook);
        }
        return () -> remove(hook);
    }

    /** Waits this long, or until told to stop. */
    synchronized void pause(Duration length) {
        long end = System.nanoTime() + length.toNanos();
        try {
            for (long left = length.toNanos(); reason == null && left > 0; left = end - System.nanoTime()) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            throw PumphouseException.of(e);
        }
    }

    /** Does the work unless told to stop before or during it, and then throws the reason. */
    <T> T interruptibly(Supplier<T> work) {
        enter();
        try {
            return work.get();
        } finally {
            leave();
        }
    }

    @Override
    public void close() {
        detach.run();
    }

    private synchronized void remove(Runnable hook) {
        hooks.remove(hook);
    }

    private static void call(Runnable hook) {
        try {
            hook.run();
        } catch (RuntimeException e) {
            LOG.debug("a task could not be stopped at once", e);
        }
    }

    private synchronized void enter() {
        check();
        working = Thread.currentThread();
    }

    private synchronized void leave() {
        working = null;
        if (reason != null) {
            Thread.interrupted();
            throw reason;
        }
    }
}

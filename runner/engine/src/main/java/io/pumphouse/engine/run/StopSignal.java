package io.pumphouse.engine.run;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.StepContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells a run to stop, from any thread. It interrupts a task, but never a commit. */
final class StopSignal {
    private @Nullable PumphouseException reason;
    private @Nullable Thread working;
    private final List<Runnable> hooks = new ArrayList<>();

    synchronized StepContext.Registration onStop(Runnable hook) {
        hooks.add(hook);
        if (reason != null) {
            hook.run();
        }
        return () -> {
            synchronized (this) {
                hooks.remove(hook);
            }
        };
    }

    synchronized void stop(PumphouseException why) {
        if (reason == null) {
            reason = why;
            if (working != null) {
                working.interrupt();
            }
            List.copyOf(hooks).forEach(Runnable::run);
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

    private synchronized void enter() {
        if (reason != null) {
            throw reason;
        }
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

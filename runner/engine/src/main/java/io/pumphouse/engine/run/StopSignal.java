package io.pumphouse.engine.run;

import io.pumphouse.api.PumphouseException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells a run to stop, from any thread. It interrupts a task, but never a commit. */
final class StopSignal {
    private @Nullable PumphouseException reason;
    private @Nullable Thread working;

    synchronized void stop(PumphouseException why) {
        if (reason == null) {
            reason = why;
            if (working != null) {
                working.interrupt();
            }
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

package io.pumphouse.pump.spill;

import io.pumphouse.api.PumphouseException;

/** Lets long work that never waits notice that its step was stopped. */
public final class Cancellation {
    private Cancellation() {}

    public static void check() {
        if (Thread.currentThread().isInterrupted()) {
            throw PumphouseException.of(new InterruptedException());
        }
    }
}

package io.pumphouse.engine.run;

import io.pumphouse.api.component.RowCounts;

/** Hears of runs in this process, on the threads that run them. */
public interface RunListener {
    /** {@code counts} goes on changing until the step ends. */
    default void stepStarted(Run run, String step, RowCounts counts) {}

    default void stepEnded(Run run, StepRecord step) {}

    /** Every event, as it happens. Parallel steps call it at once, and a loop may call it thousands of times a second. */
    default void event(RunEvent event) {}

    /** The run has ended, or has stopped to wait out an outage. */
    default void runStopped(Run run) {}
}

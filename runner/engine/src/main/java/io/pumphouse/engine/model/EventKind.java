package io.pumphouse.engine.model;

import java.util.Locale;

/** What can happen in a run, as handlers and logs know it. */
public enum EventKind {
    /** A step, or the run, is about to start. */
    BEFORE,
    /** A step, or the run, has ended, well or not. */
    AFTER,
    /** A try at a step has failed. */
    ERROR,
    /** A step has failed, and will not be tried again. */
    TASK_FAILED,
    WARNING,
    INFO,
    PROGRESS,
    VARIABLE_CHANGED;

    /** As packages spell it. */
    @Override
    public String toString() {
        return switch (this) {
            case TASK_FAILED -> "taskFailed";
            case VARIABLE_CHANGED -> "variableChanged";
            case BEFORE, AFTER, ERROR, WARNING, INFO, PROGRESS -> name().toLowerCase(Locale.ROOT);
        };
    }
}

package io.pumphouse.engine.run;

import org.jspecify.annotations.Nullable;

/** Ends a try at a run with nothing decided: a rival has recorded progress first or, given a cause, the history failed. */
final class Halt extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Halt(@Nullable RuntimeException cause) {
        super(null, cause, false, false);
    }
}

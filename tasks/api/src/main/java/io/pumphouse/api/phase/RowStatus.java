package io.pumphouse.api.phase;

import io.pumphouse.api.ErrorCode;
import org.jspecify.annotations.Nullable;

/**
 * What a phase says of the target row, and of where the pump goes next.
 *
 * @param failure why the row is rejected, if it is
 */
public record RowStatus(Action action, Next next, @Nullable Failure failure) {
    public static final RowStatus WRITE = new RowStatus(Action.WRITE, Next.FETCH, null);
    public static final RowStatus SKIP = new RowStatus(Action.SKIP, Next.FETCH, null);
    public static final RowStatus HOLD = new RowStatus(Action.HOLD, Next.FETCH, null);

    public enum Action {
        WRITE,
        /** Writes nothing, and forgets what this call has set. Values that were held stay held. */
        SKIP,
        /** Writes nothing, and keeps the target row's values for the next call: many rows in, one out. */
        HOLD,
        REJECT
    }

    public enum Next {
        FETCH,
        /** Calls the phase again, with the same source row and the target row's values: one row in, many out. */
        REPEAT,
        /** Leaves out the rest of the source, and ends cleanly. */
        STOP
    }

    public record Failure(ErrorCode code, @Nullable String column, String problem) {}

    public RowStatus {
        if ((action == Action.REJECT) != (failure != null)) {
            throw new IllegalArgumentException("a status has a failure if and only if it rejects");
        }
    }

    public static RowStatus reject(Failure failure) {
        return new RowStatus(Action.REJECT, Next.FETCH, failure);
    }

    public RowStatus then(Next newNext) {
        return newNext == next ? this : new RowStatus(action, newNext, failure);
    }
}

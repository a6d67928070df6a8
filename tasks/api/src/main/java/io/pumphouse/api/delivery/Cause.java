package io.pumphouse.api.delivery;

import java.time.Instant;

/** Why a message was posted. */
public sealed interface Cause {
    /** Someone sent it. */
    record Sent() implements Cause {}

    /**
     * A file was dropped. One identical to the last success under its path is a duplicate.
     *
     * @param confirmWhole called before each commit; throws {@code INPUT_CHANGED} if the file has grown since its claim
     */
    record Dropped(String connection, String path, Runnable confirmWhole) implements Cause {}

    /**
     * A schedule came due.
     *
     * @param skipOverlap whether to skip it if the schedule's last run was still going at that time
     */
    record Due(String schedule, Instant time, boolean skipOverlap) implements Cause {}
}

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

    /**
     * A gather's period is complete, or its deadline has fallen. What the run is given is settled at its first
     * delivery, so a later one that would give it something else is no conflict.
     *
     * @param needless whether events have overtaken it while it waited
     */
    record Gathered(String subject, boolean needless) implements Cause {}
}

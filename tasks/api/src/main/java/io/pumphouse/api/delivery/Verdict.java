package io.pumphouse.api.delivery;

import io.pumphouse.api.ErrorCode;
import java.time.Duration;

/** What the trigger source is to do with a delivery. */
public sealed interface Verdict {
    /** The outcome is durable: acknowledge, and give {@code summary} (JSON) to a sender that asked for a reply. */
    record Acknowledge(String summary) implements Verdict {}

    /** It failed for good: move it to {@code <queue>.failed} with the reason, reply and acknowledge, all at once. */
    record Reject(String summary, String run, ErrorCode code, String reason) implements Verdict {}

    /** It is not the message's fault: leave it at the head of its queue, and deliver it again after the pause. */
    record Wait(Duration pause) implements Verdict {}
}

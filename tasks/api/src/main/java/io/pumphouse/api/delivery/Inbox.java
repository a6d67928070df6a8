package io.pumphouse.api.delivery;

/** Takes what a trigger source delivers. Called by as many threads as the trigger's concurrency. */
@FunctionalInterface
public interface Inbox {
    Verdict deliver(Delivery delivery);
}

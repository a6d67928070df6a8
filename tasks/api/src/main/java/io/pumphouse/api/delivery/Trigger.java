package io.pumphouse.api.delivery;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import java.util.Optional;

/** Something that starts a package. Every trigger becomes messages on a queue, so there is one way to deliver. */
public interface Trigger {
    int MOST_CONCURRENCY = 256;

    /** The queue that only this trigger uses. Its name must survive edits to the package, since messages wait in it. */
    String queue();

    /** How many messages each worker runs at once. */
    int concurrency();

    /** What posts the messages, if no outside sender does. */
    default Optional<Feed> feed(TriggerHost host) {
        return Optional.empty();
    }

    static void checkConcurrency(int concurrency) {
        if (concurrency < 1 || concurrency > MOST_CONCURRENCY) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING, null, "'concurrency' is " + concurrency + "; use 1 to " + MOST_CONCURRENCY);
        }
    }
}

package io.pumphouse.api.delivery;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.RowErrors;
import java.time.Instant;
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

    /** What it watches, in a few words for operators. */
    default String describe() {
        return "";
    }

    /** When the clock will next set it off, if the clock does. */
    default Optional<Instant> nextDue() {
        return Optional.empty();
    }

    /** Called about once a second while it is paused, when its feed is not polled. */
    default void whilePaused() {}

    /** The kind that {@link #ownQueue} was given, or {@code queue}. */
    default String kind() {
        return queue().startsWith("pumphouse.") ? queue().split("\\.", -1)[1] : "queue";
    }

    /** The queue of a trigger that Pumphouse itself posts to, such as {@code pumphouse.http.orders}. */
    static String ownQueue(String kind, String name) {
        String queue = "pumphouse." + kind + "." + name;
        if (!name.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]{0,199}") || queue.endsWith(".failed")) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    null,
                    RowErrors.quote(name) + " cannot name a trigger; give it a 'name' of up to 200 letters, digits,"
                            + " _, . and - whose last word is not 'failed'");
        }
        return queue;
    }

    static void checkConcurrency(int concurrency) {
        if (concurrency < 1 || concurrency > MOST_CONCURRENCY) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING, null, "'concurrency' is " + concurrency + "; use 1 to " + MOST_CONCURRENCY);
        }
    }
}

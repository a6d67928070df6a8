package io.pumphouse.api.delivery;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One arrival of a message. After a {@link Verdict.Wait} the inbox gets the same delivery again, with the same count
 * and with its content still to be had, so it need keep nothing between attempts.
 *
 * @param identity the same at every redelivery of this message, and never that of another
 * @param count 1 the first time that the broker hands the message out; it rises when a worker or its connection dies
 * @param properties the sender's own properties, as text
 */
public record Delivery(
        String queue,
        String identity,
        int count,
        Map<String, String> properties,
        Body body,
        Cause cause,
        Arrival arrival) {
    /** The property by which a sender names a load, so that sending it again does not load it again. */
    public static final String LOAD_KEY = "loadKey";
    /** The property that makes a bytes message the file itself. */
    public static final String FILE_NAME = "fileName";

    public Delivery(String queue, String identity, int count, Map<String, String> properties, Body body) {
        this(queue, identity, count, properties, body, new Cause.Sent());
    }

    public Delivery(String queue, String identity, int count, Map<String, String> properties, Body body, Cause cause) {
        this(queue, identity, count, properties, body, cause, Arrival.now(null));
    }

    public Delivery arrived(Arrival other) {
        return new Delivery(queue, identity, count, properties, body, cause, other);
    }

    public sealed interface Body {}

    /** A text or bytes body, which should be a JSON object. Empty if the message has no body. */
    public record JsonBody(String text) implements Body {}

    /** The entries of a map message, as text. */
    public record MapBody(Map<String, @Nullable String> entries) implements Body {}

    /** A file. {@code name} is the sender's text, and is never used as a path. */
    public record FileBody(String name, Content content) implements Body {}

    /** A body that is not read, such as a serialised Java object. */
    public record RefusedBody(String reason) implements Body {}

    /** Bytes that can be fetched as often as needed, but only while the delivery is being handled. */
    @FunctionalInterface
    public interface Content {
        /** Creates or replaces {@code file}. */
        void saveTo(Path file) throws IOException;
    }
}

package io.pumphouse.console;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the web server asks of its worker. Many threads call it at once. */
public interface Site {
    /**
     * Whether the worker can take work. Anyone may see it.
     *
     * @param checks whether each thing that the worker needs, such as {@code broker}, is within reach
     */
    record Health(Map<String, Boolean> checks, boolean draining) {
        public boolean isReady() {
            return !draining && !checks.containsValue(false);
        }
    }

    /**
     * An uploaded file, which the web server removes once it is posted.
     *
     * @param name the sender's name for it, without folders
     */
    record Upload(Path path, String name) {}

    /** {@code sender} is who asks, in words, for the history. */
    record Message(
            Map<String, String> parameters,
            @Nullable Upload file,
            @Nullable String loadKey,
            String sender) {
        public Message(Map<String, String> parameters, @Nullable Upload file, @Nullable String loadKey) {
            this(parameters, file, loadKey, "HTTP client");
        }
    }

    Health health();

    /** In Prometheus's text format. */
    String metrics();

    /** What a caller of {@code /api} must present. A blank one admits nobody. */
    String token();

    /** The trigger of this name among the packages now served. */
    Optional<HttpTrigger.Prepared> trigger(String name);

    /** A new path in the spool, with no file at it yet. */
    Path newSpoolFile();

    /** Returns once the broker has stored the message. A transient {@code PumphouseException} means an outage. */
    void post(String queue, Message message);

    /** Posts likewise, then gives the run's summary as JSON, or nothing if the run did not end in time. */
    Optional<String> postAndWait(String queue, Message message, Duration timeout);
}

package io.pumphouse.routes;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.delivery.Delivery;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A message that starts a load.
 *
 * @param parameters sent as a JSON object, or as properties when the body is a file or text
 * @param file streamed as the body
 * @param text the body, in place of the JSON object
 * @param loadKey names the load, so that sending it again does not load it again
 */
public record OutgoingMessage(
        Map<String, @Nullable String> parameters,
        @Nullable LocalFile file,
        @Nullable String text,
        @Nullable String loadKey,
        Map<String, String> properties) {
    /** The property by which a broker drops a message that it has lately had. */
    public static final String SENT_ONCE = "_AMQ_DUPL_ID";

    public OutgoingMessage(Map<String, String> parameters, @Nullable Path file, @Nullable String loadKey) {
        this(
                parameters,
                file == null ? null : new LocalFile(file, String.valueOf(file.getFileName())),
                null,
                loadKey,
                Map.of());
    }

    /** Says who is behind it, in words, for the history. */
    public OutgoingMessage from(String sender) {
        Map<String, String> all = new HashMap<>(properties);
        all.put(MessageArrival.SENDER, sender);
        return new OutgoingMessage(parameters, file, text, loadKey, all);
    }

    /** A feed's message to itself. */
    public static OutgoingMessage ofProperties(Map<String, String> properties, String loadKey) {
        return new OutgoingMessage(Map.of(), null, null, loadKey, properties);
    }

    /** Whether a property of this name means something to the broker or to Pumphouse. */
    public static boolean isReserved(String name) {
        return SenderProperties.isReserved(name) || name.equals(Delivery.FILE_NAME) || name.equals(Delivery.LOAD_KEY);
    }
}

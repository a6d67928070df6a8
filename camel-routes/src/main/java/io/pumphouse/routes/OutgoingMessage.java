package io.pumphouse.routes;

import io.pumphouse.api.connection.LocalFile;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A message that starts a load.
 *
 * @param parameters sent as a JSON object, or as properties when the body is a file
 * @param file streamed as the body
 * @param loadKey names the load, so that sending it again does not load it again
 */
public record OutgoingMessage(
        Map<String, String> parameters,
        @Nullable LocalFile file,
        @Nullable String loadKey,
        Map<String, String> properties) {
    public OutgoingMessage(Map<String, String> parameters, @Nullable Path file, @Nullable String loadKey) {
        this(
                parameters,
                file == null ? null : new LocalFile(file, String.valueOf(file.getFileName())),
                loadKey,
                Map.of());
    }

    /** A feed's message to itself. */
    public static OutgoingMessage ofProperties(Map<String, String> properties, String loadKey) {
        return new OutgoingMessage(Map.of(), null, loadKey, properties);
    }
}

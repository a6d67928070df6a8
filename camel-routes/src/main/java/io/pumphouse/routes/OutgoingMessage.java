package io.pumphouse.routes;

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
        @Nullable Path file,
        @Nullable String loadKey) {}

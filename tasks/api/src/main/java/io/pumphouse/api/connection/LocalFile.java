package io.pumphouse.api.connection;

import java.nio.file.Path;

/**
 * A file on this machine, which need not exist yet.
 *
 * @param name what its sender calls it, for messages
 */
public record LocalFile(Path path, String name) {}

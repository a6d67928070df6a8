package io.pumphouse.api.connection;

import io.pumphouse.api.rows.DataType;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How far an incremental read has come.
 *
 * @param source what it reads, and into which table; null if an operator has set it
 * @param value the highest that has been loaded, in its standard spelling
 * @param edge what the read remembers of the rows near that value; null if they all count as loaded
 * @param run that moved it here; null if an operator did
 */
public record Watermark(
        String name,
        @Nullable String source,
        DataType type,
        String value,
        @Nullable String edge,
        @Nullable String run,
        Instant moved) {
    /** The longest name. */
    public static final int NAME_LENGTH = 200;
}

package io.pumphouse.api.connection;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that a step changes in a database.
 *
 * @param table as the package names it, or null if that is not known, as with SQL text
 * @param replaces whether rows that were there are removed
 */
public record Change(String connection, @Nullable String table, boolean replaces) {
    public static List<Change> unknownIn(List<Database> databases) {
        return databases.stream()
                .map(database -> new Change(database.name(), null, false))
                .toList();
    }
}

package io.pumphouse.api.connection;

import org.jspecify.annotations.Nullable;

/**
 * A table or view, as a database lists it.
 *
 * @param schema null where the database has no schemas
 */
public record TableListing(@Nullable String schema, String name, Kind kind) {
    public enum Kind {
        TABLE,
        VIEW
    }

    /** As a {@code table} setting names it, in any database. */
    public String spelling() {
        return (schema == null ? "" : part(schema) + ".") + part(name);
    }

    private static String part(String identifier) {
        return identifier.matches("[A-Za-z_][A-Za-z0-9_]*") ? identifier : '"' + identifier.replace("\"", "\"\"") + '"';
    }
}

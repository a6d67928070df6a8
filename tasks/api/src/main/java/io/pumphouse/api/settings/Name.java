package io.pumphouse.api.settings;

import io.pumphouse.api.Location;

/** The name of a column, table, connection or node, with the place where it was written. */
public record Name(String text, Location location) {
    @Override
    public String toString() {
        return text;
    }
}

package io.pumphouse.api.rows;

import org.jspecify.annotations.Nullable;

/** A column's name, as its source spells it, and its type. */
public record Column(String name, DataType type) {
    // Written out, as in DataType: every run compares its columns with those of the last.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Column column && name.equals(column.name) && type.equals(column.type);
    }

    @Override
    public int hashCode() {
        return name.hashCode() * 31 + type.hashCode();
    }
}

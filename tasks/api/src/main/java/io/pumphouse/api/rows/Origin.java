package io.pumphouse.api.rows;

import io.pumphouse.api.Location;
import org.jspecify.annotations.Nullable;

/** The file, table or query that rows came from, named as its owner knows it. */
public record Origin(String source, @Nullable String sheet) {
    public Location.InData at(long row, @Nullable String column) {
        return new Location.InData(source, sheet, row, column);
    }
}

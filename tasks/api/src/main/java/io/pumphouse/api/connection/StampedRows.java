package io.pumphouse.api.connection;

import org.jspecify.annotations.Nullable;

/** The rows of a table that have one run and one file in their stamp. What the stamp does not hold is null. */
public record StampedRows(
        @Nullable String run,
        @Nullable String file,
        long rows,
        @Nullable String firstRow,
        @Nullable String lastRow) {}

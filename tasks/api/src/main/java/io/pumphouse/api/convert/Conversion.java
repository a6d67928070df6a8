package io.pumphouse.api.convert;

import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;

/** Converts one column for one run. It may remember how the column is spelt, so threads do not share it. */
@FunctionalInterface
public interface Conversion {
    /** A value that cannot be converted without changing its meaning becomes null and an entry in {@code errors}. */
    Vector apply(Vector input, RowErrors errors);
}

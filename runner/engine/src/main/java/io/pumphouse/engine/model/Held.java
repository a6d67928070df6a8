package io.pumphouse.engine.model;

import io.pumphouse.api.rows.Rowset;
import io.pumphouse.api.rows.Value;

/** What a variable holds. */
public sealed interface Held {
    record One(Value value) implements Held {}

    record Rows(Rowset rowset) implements Held {}
}

package io.pumphouse.console.design;

import io.pumphouse.api.rows.Schema;
import java.util.List;

/** A column or variable. */
public record Typed(String name, String type) {
    static List<Typed> of(Schema schema) {
        return schema.columns().stream()
                .map(column -> new Typed(column.name(), column.type().toString()))
                .toList();
    }
}

package io.pumphouse.api.component;

import java.util.List;

/** A prepared node of a flow. */
public sealed interface NodePlan permits Source.Plan, Transform.Plan, Junction.Plan, Destination.Plan {
    /** The outputs, besides the main one and {@code errors}, that other nodes can read as {@code node.output}. */
    default List<String> outputs() {
        return List.of();
    }

    /** Checks what needs a connection, such as that a table exists. It changes nothing. */
    default void check() {}
}

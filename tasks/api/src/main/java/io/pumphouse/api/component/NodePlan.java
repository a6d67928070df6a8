package io.pumphouse.api.component;

import io.pumphouse.api.connection.Change;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.rows.Schema;
import java.util.List;
import java.util.Map;

/** A prepared node of a flow. */
public sealed interface NodePlan permits Source.Plan, Transform.Plan, Junction.Plan, Destination.Plan {
    /** The name of the output that {@code from: node} reads. */
    String MAIN = "";

    /** The name of the output that takes the rows that a node rejects. Every node has it. */
    String ERRORS = "errors";

    /** What becomes of an output that no node reads. */
    enum Unread {
        /** The flow is invalid. */
        REFUSE,
        /** Rows that come to it are rejected. */
        REJECT,
        /** Rows that come to it count as filtered. */
        DROP
    }

    /** The outputs, besides the main one and {@code errors}, that other nodes can read as {@code node.output}. */
    default List<String> outputs() {
        return List.of();
    }

    /** Asked of each of {@link #outputs}, and of {@link #MAIN} if a node reads one of those. */
    default Unread unread(String output) {
        return output.equals(MAIN) ? Unread.DROP : Unread.REFUSE;
    }

    /** Checks what needs a connection, such as that a table exists. It changes nothing. */
    default void check() {}

    /**
     * Follows {@link #check} where the columns of the node's inputs are known. Checks the node against them, and gives
     * the columns of those of its outputs that can be known without a run. It changes nothing.
     */
    default Map<String, Schema> describe(List<Schema> inputs) {
        return Map.of();
    }

    /** The databases that it changes. */
    default List<Database> writes() {
        return List.of();
    }

    /** What it changes in them. */
    default List<Change> changes() {
        return Change.unknownIn(writes());
    }
}

package io.pumphouse.pump;

import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.NodePlan;
import io.pumphouse.api.settings.Name;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a flow.
 *
 * @param from what it reads, each as {@code node} or {@code node.output}; if empty, the node above it
 */
public record FlowNode(@Nullable Name name, List<Name> from, Location location, NodePlan plan) {
    /** The failure, placed at this node unless it knows better. */
    PumphouseException blame(RuntimeException failure) {
        return PumphouseException.of(failure).orAt(location);
    }
}

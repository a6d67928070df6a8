package io.pumphouse.pump;

import io.pumphouse.api.component.NodePlan;
import org.jspecify.annotations.Nullable;

/** One output of a node. */
record Port(Branch branch, String output) {
    boolean isErrors() {
        return output.equals(NodePlan.ERRORS);
    }

    // Written out because the generated equals and hashCode of a record are slow to link at start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Port port && branch.equals(port.branch) && output.equals(port.output);
    }

    @Override
    public int hashCode() {
        return branch.hashCode() * 31 + output.hashCode();
    }
}

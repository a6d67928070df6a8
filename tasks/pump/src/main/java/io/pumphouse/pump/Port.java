package io.pumphouse.pump;

import io.pumphouse.api.component.NodePlan;

/** One output of a node. */
record Port(Branch branch, String output) {
    boolean isErrors() {
        return output.equals(NodePlan.ERRORS);
    }
}

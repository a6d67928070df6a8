package io.pumphouse.pump;

import io.pumphouse.api.component.Destination;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.rows.Schema;
import java.util.ArrayList;
import java.util.List;

/** A node with the nodes that read from it. */
final class Branch {
    private final FlowNode node;
    private final List<Branch> readers = new ArrayList<>();
    private final RecentCache<Schema, Transform.Bound> bindings = new RecentCache<>();

    Branch(FlowNode node) {
        this.node = node;
    }

    FlowNode node() {
        return node;
    }

    /** Added to only while the graph is built. */
    List<Branch> readers() {
        return readers;
    }

    boolean isDestination() {
        return node.plan() instanceof Destination.Plan;
    }

    /** Opens a transform or a destination. */
    Transform.Operator open(Schema input, StepContext context, Preloads preloads) {
        try {
            if (node.plan() instanceof Destination.Plan destination) {
                return destination.open(input, context);
            }
            if (node.plan() instanceof Preloading preloading) {
                return preloading.open(input, preloads.rowsFor(preloading));
            }
            Transform.Plan transform = (Transform.Plan) node.plan();
            return bindings.get(input, () -> transform.bind(input)).open(context);
        } catch (RuntimeException failure) {
            throw node.blame(failure);
        }
    }
}

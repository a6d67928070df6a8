package io.pumphouse.api.component;

import io.pumphouse.api.rows.Schema;

/** A node that takes rows out of a flow. Nothing that it writes shows until the engine commits the step. */
public non-sealed interface Destination<S extends Record> extends Component<S, Destination.Plan> {
    non-sealed interface Plan extends NodePlan {
        /** The operator emits the rows that it has written, and rejects the others. */
        Transform.Operator open(Schema input, StepContext context);

        /** Whether it writes something that no database's rollback takes back, such as a file. */
        default boolean actsOutside() {
            return false;
        }

        /** Whether all that it does outside is to write through {@link StepContext#stage}, so a dry run may open it. */
        default boolean onlyStages() {
            return !actsOutside();
        }
    }
}

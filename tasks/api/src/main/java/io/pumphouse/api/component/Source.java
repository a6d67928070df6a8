package io.pumphouse.api.component;

import io.pumphouse.api.rows.RowReader;

/** A node that brings rows into a flow. */
public non-sealed interface Source<S extends Record> extends Component<S, Source.Plan> {
    @FunctionalInterface
    non-sealed interface Plan extends NodePlan {
        RowReader open(StepContext context);
    }
}

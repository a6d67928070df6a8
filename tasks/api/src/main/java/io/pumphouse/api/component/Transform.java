package io.pumphouse.api.component;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Schema;

/** A node that makes rows from rows. */
public non-sealed interface Transform<S extends Record> extends Component<S, Transform.Plan> {
    @FunctionalInterface
    non-sealed interface Plan extends NodePlan {
        /** Settles the columns. The result is kept, and serves every run whose input has this schema. */
        Bound bind(Schema input);
    }

    @FunctionalInterface
    interface Bound {
        Operator open(StepContext context);
    }

    /** One run's work, called by one thread at a time. */
    interface Operator extends AutoCloseable {
        /** The columns of the batches that it emits. */
        Schema schema();

        void accept(Batch batch, Output output);

        /** Called after the last batch. */
        default void finish(Output output) {}

        @Override
        default void close() {}
    }
}

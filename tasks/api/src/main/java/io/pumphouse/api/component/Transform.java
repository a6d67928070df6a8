package io.pumphouse.api.component;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Schema;
import java.util.List;
import java.util.Map;

/** A node that makes rows from rows. */
public non-sealed interface Transform<S extends Record> extends Component<S, Transform.Plan> {
    @FunctionalInterface
    non-sealed interface Plan extends NodePlan {
        /** Settles the columns. The result is kept, and serves every run whose input has this schema. */
        Bound bind(Schema input);

        @Override
        default Map<String, Schema> describe(List<Schema> inputs) {
            bind(inputs.get(0));
            return Map.of();
        }
    }

    /** A plan whose result for a row is at most one row, and owes nothing to the other rows. */
    @FunctionalInterface
    interface RowByRow extends Plan {}

    @FunctionalInterface
    interface Bound {
        Operator open(StepContext context);
    }

    /**
     * An operator that is told what the destinations below it made of its rows. The flow runs it and them on one
     * thread. Each call may fail the step by throwing.
     */
    interface Watcher extends Operator {
        void written(Batch rows);

        /** The destination rejected the rows of {@code rows} that have errors. */
        void refused(Batch rows, RowErrors errors);

        /** Called once the destinations have taken every row, and before the step commits. */
        void delivered();
    }

    /** One run's work, called by one thread at a time. */
    interface Operator extends AutoCloseable {
        /** The columns of the batches that it emits. */
        Schema schema();

        /** The columns of one of the plan's named outputs. */
        default Schema schema(String output) {
            return schema();
        }

        void accept(Batch batch, Output output);

        /**
         * Called on a destination in place of {@link #accept} once the step is bound to fail, so that the input's owner
         * learns of all its problems at once. It rejects what it can tell is bad, and may write only what a
         * rollback undoes.
         */
        default void inspect(Batch batch, Output output) {}

        /** Called on a destination in place of {@link #finish} once the step is bound to fail. */
        default void finishInspecting(Output output) {}

        /** Called after the last batch. */
        default void finish(Output output) {}

        @Override
        default void close() {}
    }
}

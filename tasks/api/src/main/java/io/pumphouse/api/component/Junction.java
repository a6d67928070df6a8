package io.pumphouse.api.component;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Schema;
import java.util.List;

/**
 * A node that reads from several others, which its {@code from} lists. Batches are pushed to it in any order among the
 * inputs, and it never waits for one, so a flow that splits and joins again cannot deadlock.
 */
public non-sealed interface Junction<S extends Record> extends Component<S, Junction.Plan> {
    non-sealed interface Plan extends NodePlan {
        /** Whether it takes exactly two inputs, a left and a right. Otherwise it takes two or more. */
        default boolean takesTwo() {
            return false;
        }

        /** Whether a single input will do. */
        default boolean takesOne() {
            return false;
        }

        /** An input whose sources should run first, so that the others need not be held, or -1. */
        default int firstInput() {
            return -1;
        }

        /** {@code inputs} are in the order of {@code from}. */
        Operator open(List<Schema> inputs, StepContext context);
    }

    /** One run's work, called by one thread at a time. */
    interface Operator extends AutoCloseable {
        Schema schema();

        /** The columns of one of the plan's named outputs. */
        default Schema schema(String output) {
            return schema();
        }

        void accept(int input, Batch batch, Output output);

        /** Called once for each input, after its last batch. */
        void finish(int input, Output output);

        /** Called once the destinations have taken every row, unless the step is bound to fail. It may fail it by throwing. */
        default void delivered() {}

        @Override
        default void close() {}
    }
}

package io.pumphouse.pump;

import io.pumphouse.api.component.Junction;
import io.pumphouse.api.component.NodePlan;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Schema;
import java.util.List;

/** A junction in one run. */
final class JunctionStage extends Stage {
    private final Junction.Operator operator;

    JunctionStage(Branch branch, List<Schema> inputs, Junction.Operator operator, Lanes lanes, boolean belowWriter) {
        super(branch, inputs, lanes, belowWriter);
        this.operator = operator;
    }

    @Override
    Schema schema(String output) {
        return output.equals(NodePlan.MAIN) ? operator.schema() : operator.schema(output);
    }

    @Override
    void accept(int input, Batch rows) {
        operator.accept(input, rows, this);
    }

    @Override
    void finish(int input) {
        operator.finish(input, this);
    }

    @Override
    void close() {
        operator.close();
    }

    @Override
    void conclude(StepContext context) {
        super.conclude(context);
        try {
            operator.delivered();
        } catch (RuntimeException failure) {
            throw branch().node().blame(failure);
        }
    }
}

package io.pumphouse.pump;

import io.pumphouse.api.component.NodePlan;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Schema;
import java.util.List;
import java.util.function.Consumer;

/** A transform in one run. One that watches its destinations shares their lane. */
class TransformStage extends Stage {
    private final Transform.Operator operator;

    TransformStage(Branch branch, Schema input, Transform.Operator operator, Lanes lanes, boolean belowWriter) {
        super(branch, List.of(input), lanes, belowWriter || operator instanceof Transform.Watcher);
        this.operator = operator;
    }

    @Override
    Schema schema(String output) {
        return output.equals(NodePlan.MAIN) ? operator.schema() : operator.schema(output);
    }

    @Override
    final void accept(int input, Batch rows) {
        operator.accept(rows, this);
    }

    @Override
    final void finish(int input) {
        operator.finish(this);
    }

    final boolean watches() {
        return operator instanceof Transform.Watcher;
    }

    final void tell(Consumer<Transform.Watcher> news) {
        try {
            news.accept((Transform.Watcher) operator);
        } catch (RuntimeException failure) {
            throw branch().node().blame(failure);
        }
    }

    @Override
    final void conclude(StepContext context) {
        super.conclude(context);
        if (watches()) {
            tell(Transform.Watcher::delivered);
        }
    }

    @Override
    final void close() {
        operator.close();
    }
}

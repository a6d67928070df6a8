package io.pumphouse.api.component;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Value;
import java.util.Map;
import java.util.function.Function;

/** The plan of a task whose act no rollback takes back. */
public record OutsidePlan(Map<String, DataType> outputs, Function<StepContext, OutsideAct> description, Act act)
        implements Task.Plan {
    @FunctionalInterface
    public interface Act {
        Map<String, Value> run(StepContext context) throws Exception;
    }

    @Override
    public Map<String, Value> run(StepContext context) {
        try {
            return act.run(context);
        } catch (Exception e) {
            // A stop closes sockets, and what fails then is no fault of the server's.
            throw PumphouseException.of(Thread.currentThread().isInterrupted() ? new InterruptedException() : e);
        }
    }

    @Override
    public boolean actsOutside() {
        return true;
    }

    @Override
    public OutsideAct outsideAct(StepContext context) {
        return description.apply(context);
    }
}

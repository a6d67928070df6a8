package io.pumphouse.engine.run;

import io.pumphouse.api.component.Task;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.connection.Change;
import io.pumphouse.api.connection.Database;
import io.pumphouse.engine.model.Step;
import io.pumphouse.engine.model.Work;
import java.util.List;
import java.util.function.Consumer;

/** What one try at a step is to do, and in which databases. */
record Job(List<Database> writes, List<Change> changes, boolean actsOutside, Consumer<StepAccess> work) {
    static final Job NONE = new Job(List.of(), List.of(), false, access -> {});

    static Job of(Step step, Variables variables) {
        if (step.work() instanceof Work.Transaction transaction) {
            List<Database> writes = List.of(transaction.database());
            return new Job(
                    writes, Change.unknownIn(writes), false, access -> TransactionRun.run(step, transaction, access));
        }
        if (step.work() instanceof Work.Call call) {
            return new Job(List.of(), List.of(), false, access -> new ChildRun(call, access).run());
        }
        Task.Plan plan = ((Work.Action) step.work()).planner().apply(variables);
        return new Job(
                plan.writes(),
                plan.changes(),
                plan.actsOutside(),
                access -> access.outputs().putAll(access.site().stop().interruptibly(() -> plan.run(access))));
    }
}

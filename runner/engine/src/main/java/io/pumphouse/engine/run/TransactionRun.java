package io.pumphouse.engine.run;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.engine.model.Step;
import io.pumphouse.engine.model.Work;
import java.util.List;

/** Runs a container's steps in the transaction of the step that it is. */
final class TransactionRun {
    private TransactionRun() {}

    static void run(Step step, Work.Transaction transaction, StepAccess access) {
        Site outer = access.site();
        outer.stop().check();
        Ledger scratch = Ledger.scratch(outer.run().opened());
        Frame heldBack = outer.frame().holdingBack();
        Site around = new Site(outer.run(), scratch, outer.place(), heldBack, outer.stop(), List.of(), access);
        Work.Container container = transaction.container();
        ContainerRun inside = new ContainerRun(step, ContainerRun.enter(container, around), around, access.counts());
        Ending ending = inside.run(container);
        ending.rows().copyTo(access.counts());
        access.outputs().putAll(inside.outputs(ending));
        scratch.read(StepBoard::rows).stream()
                .filter(row -> row.started() != null)
                .forEach(access.inner()::add);
        if (ending.error() != null) {
            throw ending.error().toException();
        }
        heldBack.values().forEach(access::assign);
    }

    /** For what the package's check could not see, because a setting waited for the run's values. */
    static void check(Job job, StepAccess transaction) {
        if (job.actsOutside() || !transaction.databases().containsAll(job.writes())) {
            throw outsideAct();
        }
    }

    static PumphouseException outsideAct() {
        return new PumphouseException(
                ErrorCode.BAD_SETTING,
                null,
                "this step acts outside its transaction's database, which cannot be taken back; move it before or after the transaction");
    }
}

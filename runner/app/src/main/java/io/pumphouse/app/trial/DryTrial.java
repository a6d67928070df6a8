package io.pumphouse.app.trial;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.OutsideAct;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Task;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.Wildcard;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Value;
import io.pumphouse.engine.model.DataPackage;
import io.pumphouse.engine.model.Step;
import io.pumphouse.engine.model.Work;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Notes what a dry run would do outside, and stops it before a step that would depend on any of that. */
final class DryTrial extends GuardedTrial {
    private static final String MEND = "; try the rest with 'pumphouse test'";

    /** A table, as a package names it. */
    record Target(String connection, String table) {}

    private final Map<StepContext, List<Target>> targets = new ConcurrentHashMap<>();
    private final Map<List<Target>, Long> rejectedByTargets = new ConcurrentHashMap<>();
    private volatile @Nullable String unknownValue;
    private volatile @Nullable String unknownChange;
    private volatile @Nullable String unmovedFiles;

    DryTrial(Scratch scratch) {
        super(scratch);
    }

    /** Rejected rows belong to a step, and so to all the tables that it writes. */
    Map<List<Target>, Long> rejectedByTargets() {
        return rejectedByTargets;
    }

    @Override
    public void admit(Step step) {
        if (unknownValue != null) {
            throw cannot("'" + step.path() + "' may need " + unknownValue + ", which only a real run can give" + MEND);
        }
        if (step.work() instanceof Work.Foreach) {
            checkMayRead(step);
        }
    }

    @Override
    public Map<String, Value> perform(DataPackage pack, Step step, Task.Plan plan, StepContext context) {
        OutsideAct act = plan.actsOutside() ? plan.outsideAct(context) : OutsideAct.STAGING;
        if (act.reach() == OutsideAct.Reach.STAGES) {
            return reallyRun(step, plan, context);
        }
        note(pack, step, act);
        unknownOutputInUse(pack, step, plan, act.outputs().keySet()).ifPresent(output -> unknownValue = output);
        switch (act.reach()) {
            case UNKNOWN, CONNECTIONS_AND_VARIABLES -> unknownValue = "the results of '" + step.path() + "'";
            case CONNECTIONS, ANYWHERE -> unknownChange = step.path();
            case TIDIES, TIDIES_ANYWHERE -> unmovedFiles = step.path();
            case STAGES, TELLS -> {}
        }
        return act.outputs();
    }

    @Override
    public synchronized void rejected(StepContext context, RejectedRow row) {
        super.rejected(context, row);
        rejectedByTargets.merge(targets.getOrDefault(context, List.of()), 1L, Long::sum);
    }

    @Override
    public void checkListing(FileStore store, Wildcard pattern) {
        super.checkListing(store, pattern);
        if (!pattern.isLiteral()) {
            checkFilesAreAsTheyWouldBe(RowErrors.quote(pattern.toString()) + " is to be listed");
        }
    }

    private void checkFilesAreAsTheyWouldBe(String finding) {
        if (unmovedFiles != null) {
            throw cannot(finding + ", but '" + unmovedFiles + "' has not really moved any files" + MEND);
        }
    }

    private Map<String, Value> reallyRun(Step step, Task.Plan plan, StepContext context) {
        if (!(step.work() instanceof Work.Action action && action.reach() == Work.Reach.VARIABLES)) {
            checkMayRead(step);
        }
        targets.put(
                context,
                plan.changes().stream()
                        .filter(change -> change.table() != null)
                        .map(change -> new Target(change.connection(), requireNonNull(change.table())))
                        .distinct()
                        .toList());
        try {
            return plan.run(context);
        } catch (PumphouseException e) {
            if (e.code() == ErrorCode.FILE_NOT_FOUND) {
                checkFilesAreAsTheyWouldBe(e.problem().split(";", 2)[0]);
            }
            throw e;
        } finally {
            targets.remove(context);
        }
    }

    private void checkMayRead(Step step) {
        if (unknownChange != null) {
            throw cannot("'" + step.path() + "' may read what '" + unknownChange + "' would have changed" + MEND);
        }
    }
}

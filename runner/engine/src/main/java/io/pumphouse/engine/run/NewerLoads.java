package io.pumphouse.engine.run;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.Change;
import io.pumphouse.engine.model.DataPackage;
import io.pumphouse.engine.model.Step;
import java.util.ArrayList;
import java.util.List;

/** Tells whether retrying a run would undo, or add to, what later runs have put in the same tables. */
record NewerLoads(History history, Run run) {
    void refuseIfOvertaken(DataPackage pack, Arguments arguments) {
        history.laterRepeat(run).ifPresent(repeat -> {
            throw overtaken(repeat.id(), "has since loaded the same input, or a newer version of it");
        });
        List<Change> own = changesOf(pack, arguments);
        // What finished SQL did is unknown. It may have cleared the way for rows that a later run has since loaded.
        boolean reliesOnSql = run.steps().stream()
                .anyMatch(step -> step.status() == Status.SUCCEEDED
                        && step.changes().stream().anyMatch(change -> change.table() == null));
        for (History.LaterChange later : history.changesSince(run)) {
            if ((reliesOnSql && later.packageName().equals(pack.name()))
                    || own.stream().anyMatch(change -> clash(change, later.change()))) {
                throw overtaken(
                        later.run(),
                        "has since changed the same data on '" + later.change().connection() + "'");
            }
        }
    }

    private PumphouseException overtaken(String laterRun, String how) {
        return new PumphouseException(
                ErrorCode.WRONG_RUN_STATUS,
                Location.named("run " + run.id()),
                "run " + laterRun + " " + how
                        + ", so a retry could overwrite or double newer rows; add --force if it is wanted all the same");
    }

    private List<Change> changesOf(DataPackage pack, Arguments arguments) {
        RunVariables variables = new RunVariables(pack, arguments, run.start());
        run.steps().forEach(variables::addOutputs);
        List<Change> changes = new ArrayList<>();
        for (Step step : pack.steps()) {
            try {
                changes.addAll(step.planner().apply(variables).changes());
            } catch (PumphouseException cannotBePlannedYet) {
                break;
            }
        }
        return changes;
    }

    private static boolean clash(Change one, Change other) {
        return (one.replaces() || other.replaces())
                && one.connection().equals(other.connection())
                && one.table() != null
                && other.table() != null
                && bareName(one.table()).equals(bareName(other.table()));
    }

    /** One package may name a table's schema and another leave it out. */
    private static String bareName(String table) {
        return Names.fold(table.substring(table.lastIndexOf('.') + 1));
    }
}

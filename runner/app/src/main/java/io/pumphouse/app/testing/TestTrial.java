package io.pumphouse.app.testing;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.OutsideAct;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.component.Task;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Name;
import io.pumphouse.app.trial.GuardedTrial;
import io.pumphouse.app.trial.Scratch;
import io.pumphouse.engine.model.DataPackage;
import io.pumphouse.engine.model.Step;
import io.pumphouse.engine.model.Values;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Does what stays inside a test's sandbox. All else is noted, and its outputs are those that the test gives. */
final class TestTrial extends GuardedTrial {
    private static final Set<OutsideAct.Reach> INSIDE = Set.of(
            OutsideAct.Reach.STAGES,
            OutsideAct.Reach.TIDIES,
            OutsideAct.Reach.CONNECTIONS,
            OutsideAct.Reach.CONNECTIONS_AND_VARIABLES);

    private final Map<String, Map<Name, String>> answers = new HashMap<>();

    TestTrial(Scratch scratch, Map<Name, Map<Name, String>> given) {
        super(scratch);
        given.forEach((step, outputs) -> answers.put(step.text(), outputs));
    }

    @Override
    public Map<String, Value> perform(DataPackage pack, Step step, Task.Plan plan, StepContext context) {
        OutsideAct act = plan.actsOutside() ? plan.outsideAct(context) : OutsideAct.STAGING;
        if (INSIDE.contains(act.reach())) {
            return plan.run(context);
        }
        note(pack, step, act);
        Map<Name, String> answer = answers.get(step.name());
        if (answer == null && act.reach() == OutsideAct.Reach.UNKNOWN) {
            throw cannot("a test cannot run '" + step.path() + "'; say what it gives under 'answers'");
        }
        Map<String, Value> outputs = new HashMap<>(act.outputs());
        requireNonNullElse(answer, Map.<Name, String>of())
                .forEach((name, text) -> give(name, text, plan, context, outputs));
        unknownOutputInUse(pack, step, plan, outputs.keySet()).ifPresent(output -> {
            throw cannot("a test does not run '" + step.path() + "', but the package reads " + output
                    + "; give it under 'answers'");
        });
        return outputs;
    }

    private static void give(Name name, String text, Task.Plan plan, StepContext context, Map<String, Value> outputs) {
        if (name.text().equals(Step.ERROR)) {
            throw new PumphouseException(ErrorCode.REQUEST_REFUSED, null, text);
        }
        DataType type = plan.outputs().get(name.text());
        try {
            if (type == null) {
                context.assign(name.text(), Value.of(text));
            } else {
                outputs.put(name.text(), Values.convert(Value.of(text), type));
            }
        } catch (PumphouseException e) {
            throw new PumphouseException(
                    ErrorCode.CANNOT_TRY,
                    name.location(),
                    e.code() == ErrorCode.UNKNOWN_VARIABLE
                            ? "'" + name + "' is no output of the step, and no variable; "
                                    + Names.suggest(name.text(), plan.outputs().keySet())
                            : e.problem());
        }
    }
}

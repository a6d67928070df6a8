package io.pumphouse.engine.run;

import io.pumphouse.api.component.Variables;
import io.pumphouse.engine.Json;
import io.pumphouse.engine.model.Step;
import java.util.stream.Collectors;

/** What a step's {@code when} and {@code disabled} say. It is recorded, and the first record stands. */
enum Decision {
    RUN,
    DISABLED,
    SKIP;

    /** Only a retry in which a step that it follows has ended otherwise asks a false {@code when} again. */
    static Decision about(Step step, Site site) {
        if (step.when() == null && step.disabled() == null) {
            return RUN;
        }
        Variables variables = site.variables();
        String grounds = step.after().stream()
                .map(after -> variables.get(after.name() + "." + Step.STATUS).text())
                .collect(Collectors.joining(" "));
        String checkpoint = site.place().checkpoint("decision");
        return site.ledger()
                .get(checkpoint)
                .filter(json ->
                        valueOf(json.text("is")) != SKIP || json.text("grounds").equals(grounds))
                .map(json -> valueOf(json.text("is")))
                .orElseGet(() -> {
                    Decision decision = evaluate(step, variables);
                    site.ledger()
                            .put(
                                    checkpoint,
                                    () -> new Json().put("is", decision.name()).put("grounds", grounds));
                    return decision;
                });
    }

    private static Decision evaluate(Step step, Variables variables) {
        if (step.when() != null && !step.when().holds(variables)) {
            return SKIP;
        }
        return step.disabled() != null && step.disabled().holds(variables) ? DISABLED : RUN;
    }
}

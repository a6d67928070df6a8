package io.pumphouse.engine.model;

import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.Task;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Name;
import io.pumphouse.engine.yaml.SettingsShape;
import io.pumphouse.engine.yaml.Yaml;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Turns one entry under {@code steps} into a {@link Step}. */
final class StepCompiler {
    private static final String FLOW = "flow";

    record StepSettings(
            @Doc("What the history and later steps call it.")
            Name name,

            @Doc("What it is for.") @Nullable String description,

            @Doc("How many rows a flow may reject; one more rolls the step back.") @Default("0")
            Yaml maxErrors) {}

    private final Components components;
    private final Scope scope;
    private final StepTemplates templates;
    private final Map<String, DataType> outputs = new HashMap<>(Step.COMMON_OUTPUTS);

    StepCompiler(Components components, Scope scope, StepTemplates templates) {
        this.components = components;
        this.scope = scope;
        this.templates = templates;
    }

    /** What later steps can read of the step that was compiled. */
    Map<String, DataType> outputs() {
        return outputs;
    }

    Step compile(Yaml.Mapping step) {
        Set<String> kinds = new TreeSet<>(components.tasks().keySet());
        kinds.add(FLOW);
        Yaml.Entry work =
                Kinds.sole(step, kinds, SettingsShape.of(StepSettings.class).keys(), "step");
        StepSettings settings = Kinds.bindBeside(work, step, StepSettings.class);
        Identifiers.checkIdentifier(settings.name(), "step");
        Task<?> task = components.tasks().get(work.key().text());
        Planner<Task.Plan> planner = task == null
                ? new FlowCompiler(components, scope, templates).compile(work.value(), settings.maxErrors())
                : Planner.of(templates, binder -> Planner.prepare(task, work.value(), binder, scope));
        planner.fixed().ifPresent(plan -> outputs.putAll(plan.outputs()));
        return new Step(
                settings.name().text(), step.location(), variables -> planner.plan(templates.binder(variables)));
    }
}

package io.pumphouse.engine.model;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Component;
import io.pumphouse.api.component.NodePlan;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.Task;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Name;
import io.pumphouse.engine.yaml.Binder;
import io.pumphouse.engine.yaml.Interpolation;
import io.pumphouse.engine.yaml.SettingsShape;
import io.pumphouse.engine.yaml.Yaml;
import io.pumphouse.pump.Flow;
import io.pumphouse.pump.FlowNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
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

    record NodeSettings(
            @Doc("What other nodes call it.") @Nullable Name name,

            @Doc("The node that it reads from, if not the one above.") @Nullable
            Name from) {}

    /** A plan that is made at once if its settings are fixed, and otherwise at each run. */
    private record Planner<P>(Optional<P> fixed, Function<Binder, Optional<P>> make) {
        P plan(Binder atRun) {
            return fixed.or(() -> make.apply(atRun)).orElseThrow();
        }
    }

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
        StepSettings settings = bindBeside(work, step, StepSettings.class);
        Identifiers.checkIdentifier(settings.name(), "step");
        Task<?> task = components.tasks().get(work.key().text());
        Planner<Task.Plan> planner = task == null
                ? flow(work.value(), settings.maxErrors())
                : planner(binder -> prepare(task, work.value(), binder));
        planner.fixed().ifPresent(plan -> outputs.putAll(plan.outputs()));
        return new Step(
                settings.name().text(), step.location(), variables -> planner.plan(templates.binder(variables)));
    }

    private Planner<Task.Plan> flow(Yaml flow, Yaml maxErrors) {
        if (!(flow instanceof Yaml.Sequence sequence)) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    flow.location(),
                    "a flow is a list of nodes; start each with '- ', as in '- read: ...'");
        }
        List<Planner<FlowNode>> nodes =
                sequence.items().stream().map(item -> node(item.asMapping())).toList();
        return planner(binder -> {
            List<FlowNode> planned = nodes.stream()
                    .flatMap(node -> node.fixed().or(() -> node.make().apply(binder)).stream())
                    .toList();
            Optional<Long> limit = binder.tryBind(maxErrors, Long.class);
            return limit.filter(known -> planned.size() == nodes.size())
                    .map(known -> at(flow.location(), () -> new Flow(planned, known)));
        });
    }

    private Planner<FlowNode> node(Yaml.Mapping node) {
        Yaml.Entry work = Kinds.sole(
                node,
                components.nodes().keySet(),
                SettingsShape.of(NodeSettings.class).keys(),
                "node");
        NodeSettings settings = bindBeside(work, node, NodeSettings.class);
        Component<?, ?> component =
                requireNonNull(components.nodes().get(work.key().text()));
        return planner(binder -> prepare(component, work.value(), binder)
                .map(plan -> new FlowNode(settings.name(), settings.from(), node.location(), (NodePlan) plan)));
    }

    private <P> Planner<P> planner(Function<Binder, Optional<P>> make) {
        return new Planner<>(make.apply(templates.binder(null)), make);
    }

    private <S extends Record, P> Optional<P> prepare(Component<S, P> component, Yaml settings, Binder binder) {
        return binder.tryBind(settings, component.settingsType())
                .map(bound -> at(settings.location(), () -> component.prepare(bound, scope)));
    }

    private static <T> T at(Location location, Supplier<T> work) {
        try {
            return work.get();
        } catch (PumphouseException e) {
            throw e.orAt(location);
        }
    }

    private static <T> T bindBeside(Yaml.Entry work, Yaml.Mapping all, Class<T> type) {
        return new Binder(Interpolation.NONE)
                .bind(all.filter(key -> !key.equals(work.key().text())), type);
    }
}

package io.pumphouse.engine.model;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Component;
import io.pumphouse.api.component.NodePlan;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.Task;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Name;
import io.pumphouse.engine.yaml.SettingsShape;
import io.pumphouse.engine.yaml.Yaml;
import io.pumphouse.pump.Flow;
import io.pumphouse.pump.FlowNode;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the list under {@code flow} into a {@link Flow}. */
final class FlowCompiler {
    record NodeSettings(
            @Doc("What other nodes call it.") @Nullable Name name,

            @Doc(
                    "What it reads, if not the node above: 'node' or 'node.output', or a list for a node that joins several.")
            List<Name> from) {}

    private final Components components;
    private final Scope scope;
    private final StepTemplates templates;

    FlowCompiler(Components components, Scope scope, StepTemplates templates) {
        this.components = components;
        this.scope = scope;
        this.templates = templates;
    }

    Planner<Task.Plan> compile(Yaml flow, Yaml maxErrors) {
        if (!(flow instanceof Yaml.Sequence sequence)) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    flow.location(),
                    "a flow is a list of nodes; start each with '- ', as in '- read: ...'");
        }
        List<Planner<FlowNode>> nodes =
                sequence.items().stream().map(item -> node(item.asMapping())).toList();
        return Planner.of(templates, binder -> {
            List<FlowNode> planned = nodes.stream()
                    .flatMap(node -> node.fixed().or(() -> node.make().apply(binder)).stream())
                    .toList();
            Optional<Long> limit = binder.tryBind(maxErrors, Long.class);
            return limit.filter(known -> planned.size() == nodes.size())
                    .map(known -> Planner.at(flow.location(), () -> new Flow(planned, known)));
        });
    }

    private Planner<FlowNode> node(Yaml.Mapping node) {
        Yaml.Entry work = Kinds.sole(
                node,
                components.nodes().keySet(),
                SettingsShape.of(NodeSettings.class).keys(),
                "node");
        NodeSettings settings = Kinds.bindBeside(work, node, NodeSettings.class);
        Component<?, ?> component =
                requireNonNull(components.nodes().get(work.key().text()));
        return Planner.of(
                templates,
                binder -> Planner.prepare(component, work.value(), binder, scope)
                        .map(plan -> new FlowNode(settings.name(), settings.from(), node.location(), (NodePlan) plan)));
    }
}

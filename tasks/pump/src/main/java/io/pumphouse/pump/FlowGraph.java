package io.pumphouse.pump;

import static io.pumphouse.pump.SettingChecks.wrong;

import io.pumphouse.api.Names;
import io.pumphouse.api.component.Source;
import io.pumphouse.api.settings.Name;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Joins a flow's nodes to their inputs, and checks the result. */
final class FlowGraph {
    private final List<FlowNode> nodes;
    private final List<Branch> branches = new ArrayList<>();
    private final List<Branch> sources = new ArrayList<>();
    private final Map<String, Branch> outputsByName = new LinkedHashMap<>();
    private @Nullable Branch outputAbove;

    private FlowGraph(List<FlowNode> nodes) {
        this.nodes = nodes;
    }

    static List<Branch> sources(List<FlowNode> nodes) {
        if (nodes.isEmpty()) {
            throw wrong(null, "the flow is empty; give it a 'read' and a 'write'");
        }
        FlowGraph graph = new FlowGraph(nodes);
        for (FlowNode node : nodes) {
            graph.add(node);
        }
        graph.checkEnds();
        return List.copyOf(graph.sources);
    }

    private void add(FlowNode node) {
        Branch branch = new Branch(node);
        Branch output = branch;
        if (node.plan() instanceof Source.Plan) {
            if (node.from() != null) {
                throw wrong(node.from().location(), "a source reads from no other node; remove 'from'");
            }
            sources.add(branch);
        } else {
            Branch input = inputOf(node);
            input.readers().add(branch);
            // A destination passes on what it was given. What it wrote is unknown to an attempt that resumes after it.
            output = branch.isDestination() ? input : branch;
        }
        if (node.name() != null) {
            register(node.name(), output);
        }
        branches.add(branch);
        outputAbove = output;
    }

    private void register(Name name, Branch output) {
        if (name.text().contains(".")) {
            throw wrong(name.location(), "the node name '" + name + "' has a dot; use '_' in its place");
        }
        if (outputsByName.putIfAbsent(name.text(), output) != null) {
            throw wrong(name.location(), "two nodes of this flow are named '" + name + "'; rename one");
        }
    }

    private Branch inputOf(FlowNode node) {
        Name from = node.from();
        if (from == null) {
            if (outputAbove == null) {
                throw wrong(node.location(), "this node has no input; put a source, such as 'read', above it");
            }
            return outputAbove;
        }
        Branch input = outputsByName.get(from.text());
        if (input != null) {
            return input;
        }
        for (FlowNode other : nodes) {
            if (other.name() != null && other.name().text().equals(from.text())) {
                throw wrong(from.location(), "'" + from + "' is not above this node; 'from' names an earlier node");
            }
        }
        String mend = outputsByName.isEmpty()
                ? "give a node above a 'name'"
                : Names.suggest(from.text(), outputsByName.keySet());
        throw wrong(from.location(), "no node '" + from + "'; " + mend);
    }

    private void checkEnds() {
        boolean hasDestination = false;
        for (Branch branch : branches) {
            hasDestination |= branch.isDestination();
        }
        if (!hasDestination) {
            throw wrong(nodes.get(nodes.size() - 1).location(), "the flow has no destination; end it with a 'write'");
        }
        for (Branch branch : branches) {
            if (!branch.isDestination() && branch.readers().isEmpty()) {
                throw wrong(
                        branch.node().location(),
                        "this node's rows lead nowhere; follow it with a 'write', or name it in another node's 'from'");
            }
        }
    }
}

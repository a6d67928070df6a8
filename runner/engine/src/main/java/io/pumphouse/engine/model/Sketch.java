package io.pumphouse.engine.model;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.engine.yaml.Yaml;
import io.pumphouse.pump.FlowSketch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * All that can be learnt from a package's text, however faulty, for an editor to show.
 *
 * @param problems what makes it invalid
 * @param warnings what its connections would refuse as they are now
 */
public record Sketch(List<PumphouseException> problems, List<PumphouseException> warnings, List<StepSketch> steps) {
    /**
     * @param variables those that the step can read
     * @param nodes empty unless it is a flow, and connections were asked
     */
    public record StepSketch(String path, Map<String, DataType> variables, List<FlowSketch.Node> nodes) {}

    /** A step as the compiler came to it. */
    record Visit(String path, Yaml.Mapping written, Compilation compilation, Visible visible) {}

    public static Sketch of(PackageCompiler compiler, PackageSource source, boolean connect) {
        List<Visit> visits = new ArrayList<>();
        Problems problems = new Problems();
        Problems warnings = new Problems();
        problems.attempt(() -> compiler.compile(source, visits::add))
                .filter(pack -> connect)
                .ifPresent(pack -> warnings.check(() -> ConnectedChecks.check(pack)));
        // For a valid package, ConnectedChecks knows better: it allows for tables that earlier steps make.
        Problems fromFlows = problems.any() ? warnings : new Problems();
        List<StepSketch> steps = visits.stream()
                .map(visit -> new StepSketch(
                        visit.path(), visit.visible().types(), connect ? nodes(visit, fromFlows) : List.of()))
                .toList();
        return new Sketch(problems.all(), warnings.all(), steps);
    }

    private static List<FlowSketch.Node> nodes(Visit visit, Problems warnings) {
        if (!(visit.written().get(StepCompiler.FLOW).orElse(null) instanceof Yaml.Sequence flow)) {
            return List.of();
        }
        Compilation compilation = visit.compilation();
        FlowCompiler compiler = new FlowCompiler(
                compilation.components(), compilation.scope(visit.visible()), compilation.templates(visit.visible()));
        return FlowSketch.of(compiler.drafts(flow), problem -> {
            if (!problem.problem().contains(StepTemplates.STAND_IN)) {
                warnings.add(problem);
            }
        });
    }
}

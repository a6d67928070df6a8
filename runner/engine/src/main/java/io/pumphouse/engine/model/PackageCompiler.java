package io.pumphouse.engine.model;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.engine.config.Connections;
import io.pumphouse.engine.yaml.Binder;
import io.pumphouse.engine.yaml.Interpolation;
import io.pumphouse.engine.yaml.Yaml;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Checks a package's text and prepares all that its runs share. */
public final class PackageCompiler {
    private final Components components;
    private final Connections connections;

    public PackageCompiler(Components components, Connections connections) {
        this.components = components;
        this.connections = connections;
    }

    /** Throws the first problem, with those of the other steps as its suppressed exceptions. */
    public DataPackage compile(PackageSource source) {
        PackageSettings settings = new Binder(Interpolation.NONE).bind(source.parse(), PackageSettings.class);
        Map<String, Parameter> parameters = new LinkedHashMap<>();
        settings.parameters()
                .forEach((name, declared) -> parameters.put(name.text(), Parameter.of(name, declared, connections)));
        Map<String, DataType> types = new HashMap<>();
        parameters.forEach((name, parameter) -> types.put(name, parameter.type()));
        Map<String, Variable> declared = new LinkedHashMap<>();
        settings.variables().forEach((name, written) -> {
            Variable variable = Variable.of(name, written, types);
            declared.put(variable.name(), variable);
            if (variable.type() != null) {
                types.put(variable.name(), variable.type());
            }
        });
        List<Step> steps = steps(settings.steps(), parameters.values(), types, declared, source.folder());
        TriggerCompiler triggers = new TriggerCompiler(
                components.triggers(),
                connections,
                settings.name().text(),
                parameters.values().stream().map(Parameter::forTriggers).toList(),
                new HashSet<>());
        return new DataPackage(
                settings.name().text(),
                source,
                Collections.unmodifiableMap(parameters),
                declared,
                settings.triggers().stream()
                        .map(trigger -> triggers.compile(trigger.asMapping()))
                        .toList(),
                steps);
    }

    private List<Step> steps(
            List<Yaml> written,
            Collection<Parameter> parameters,
            Map<String, DataType> variables,
            Map<String, Variable> declared,
            Path folder) {
        Set<String> files = parameters.stream()
                .filter(Parameter::isFile)
                .map(parameter -> parameter.name().text())
                .collect(Collectors.toSet());
        Map<String, Step> steps = new LinkedHashMap<>();
        List<PumphouseException> problems = new ArrayList<>();
        for (Yaml yaml : written) {
            Map<String, DataType> visible = Map.copyOf(variables);
            StepCompiler compiler = new StepCompiler(
                    components,
                    new StepScope(visible, declared, connections, components.formats()),
                    new StepTemplates(visible, files, folder));
            try {
                add(compiler.compile(yaml.asMapping()), steps);
            } catch (PumphouseException e) {
                problems.add(e);
            }
            // Also for a faulty step, so that its fault is not reported again wherever its outputs are used.
            if (yaml instanceof Yaml.Mapping step && step.get("name").orElse(yaml) instanceof Yaml.Scalar name) {
                compiler.outputs().forEach((output, type) -> variables.put(name.text() + "." + output, type));
            }
        }
        if (!problems.isEmpty()) {
            problems.stream().skip(1).forEach(problems.get(0)::addSuppressed);
            throw problems.get(0);
        }
        return List.copyOf(steps.values());
    }

    private static void add(Step step, Map<String, Step> steps) {
        Step earlier = steps.putIfAbsent(step.name(), step);
        if (earlier != null) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    step.location(),
                    "the step at " + earlier.location() + " is also named '" + step.name() + "'; rename one");
        }
    }
}

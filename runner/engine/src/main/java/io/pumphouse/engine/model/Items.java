package io.pumphouse.engine.model;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Enumerator;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Rowset;
import io.pumphouse.engine.model.control.ForeachSettings;
import io.pumphouse.engine.yaml.Yaml;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The list of a {@code foreach}, which has exactly these columns. {@code check} needs a connection, and changes nothing. */
record Items(Map<String, DataType> columns, Function<StepContext, Rowset> list, Runnable check) {
    static Items compile(Yaml.Mapping loop, ForeachSettings settings, Compilation compilation, Visible visible) {
        Set<String> sources = new LinkedHashSet<>(List.of("items", "variable", "query"));
        sources.addAll(compilation.components().enumerators().keySet());
        List<Yaml.Entry> given =
                List.copyOf(loop.filter(sources::contains).entries().values());
        if (given.size() != 1 || given.get(0).value().isNull()) {
            throw new PumphouseException(
                    given.size() > 1 ? ErrorCode.BAD_SETTING : ErrorCode.MISSING_SETTING,
                    loop.location(),
                    "a 'foreach' goes through one list; give exactly one of " + Names.list(sources));
        }
        Items source = source(given.get(0), settings, compilation, visible);
        Map<String, DataType> columns = new LinkedHashMap<>(source.columns);
        if (columns.keySet().equals(Set.of(Variable.ITEM))
                && !settings.columns().isEmpty()) {
            columns.clear();
        }
        columns.putAll(settings.columns());
        if (columns.isEmpty()) {
            columns.put(Variable.ITEM, DataType.STRING);
        }
        Location location = given.get(0).value().location();
        return new Items(
                columns,
                context -> Planner.at(location, () -> Values.select(source.list.apply(context), columns, location)),
                source.check);
    }

    private static Items source(Yaml.Entry entry, ForeachSettings settings, Compilation compilation, Visible visible) {
        StepScope scope = compilation.scope(visible);
        if (settings.items() != null) {
            WrittenRows rows = WrittenRows.of(settings.items(), settings.columns(), visible.types());
            return new Items(rows.columns(), context -> rows.evaluate(context.variables()), () -> {});
        }
        if (settings.variable() != null) {
            scope.checkRowset(settings.variable());
            Variable variable = scope.declared(settings.variable());
            return new Items(variable.columns(), context -> context.variables().rows(variable.name()), () -> {});
        }
        if (settings.query() != null) {
            Query query = Query.of(requireNonNull(settings.connection()), settings.query(), scope);
            return new Items(Map.of(), query::rows, query::check);
        }
        Enumerator<?> enumerator = requireNonNull(
                compilation.components().enumerators().get(entry.key().text()));
        StepTemplates templates = compilation.templates(visible);
        Planner<Enumerator.Plan> planner =
                Planner.of(templates, binder -> Planner.prepare(enumerator, entry.value(), binder, scope));
        return new Items(
                compilation
                        .draft(planner, templates)
                        .map(Enumerator.Plan::fields)
                        .orElse(Map.of()),
                context -> planner.plan(templates.binder(context.variables())).list(context),
                () -> {});
    }
}

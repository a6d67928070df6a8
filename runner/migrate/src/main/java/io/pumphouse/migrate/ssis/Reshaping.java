package io.pumphouse.migrate.ssis;

import io.pumphouse.migrate.draft.Mapping;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The components that make new rows of their input's. */
final class Reshaping {
    static final String TEXT_ORDER = "Text is ordered by code point, and not by the rules of a language.";
    private static final List<String> SUMMARIES =
            List.of("", "count(%s)", "count(*)", "count(distinct %s)", "sum(%s)", "average(%s)", "min(%s)", "max(%s)");
    private static final int IGNORE_CASE = 1;

    private Reshaping() {}

    /** Each input, under the output's names. */
    private static List<Rows> aligned(Part part, Map<String, String> columns) {
        part.outputColumns()
                .forEach(column -> columns.put(column.get("lineageId"), Rows.free(column.name(), columns.values())));
        List<Rows> inputs = new ArrayList<>();
        for (Xml input : part.inputs()) {
            Rows rows = part.rows(input);
            List<Part.Pick> picks = new ArrayList<>();
            columns.forEach((lineage, name) -> input.all("inputColumn").stream()
                    .filter(column ->
                            Part.lineage(column.get("OutputColumnLineageID")).equals(lineage))
                    .forEach(column -> picks.add(new Part.Pick(rows.name(column), lineage, name))));
            inputs.add(part.project(rows, picks));
        }
        Set<String> filled = inputs.stream()
                .flatMap(rows -> rows.columns().keySet().stream())
                .collect(Collectors.toSet());
        columns.keySet().retainAll(filled);
        return inputs;
    }

    static void union(Part part) {
        Map<String, String> columns = new LinkedHashMap<>();
        List<Rows> inputs = aligned(part, columns);
        boolean gaps = inputs.stream().anyMatch(rows -> rows.columns().size() < columns.size());
        part.give(
                inputs.size() <= 1
                        ? inputs.get(0)
                        : part.node(inputs, "union", Mapping.of("missingColumns", gaps ? "default" : null), columns));
    }

    static void merge(Part part) {
        Map<String, String> columns = new LinkedHashMap<>();
        List<Rows> inputs = aligned(part, columns);
        Rows named = inputs.get(0).with(columns);
        part.give(part.node(
                inputs,
                "merge",
                keys(part, part.outputColumns(), "sortKeyPosition", "comparisonFlags", named),
                columns));
    }

    private static List<Object> keys(Part part, List<Xml> columns, String position, String flags, Rows rows) {
        List<Object> keys = new ArrayList<>();
        for (Xml key : columns.stream()
                .filter(column -> column.number(position) != 0)
                .sorted(Comparator.comparingInt(column -> Math.abs(column.number(position))))
                .toList()) {
            Mapping options = new Mapping()
                    .putUnless("descending", key.number(position) < 0, false)
                    .putUnless("ignoreCase", (key.number(flags) & IGNORE_CASE) != 0, false);
            keys.add(
                    options.isEmpty()
                            ? rows.name(key)
                            : Mapping.of("column", rows.name(key)).putAll(options));
            if (Types.isText(part.flow.column(key.get("lineageId")))) {
                part.differs(TEXT_ORDER);
            }
        }
        if (keys.isEmpty()) {
            throw new Unconvertible("it has no sort key");
        }
        return keys;
    }

    static void sort(Part part) {
        Rows rows = part.input();
        List<Object> keys = keys(part, part.inputColumns(), "NewSortKeyPosition", "NewComparisonFlags", rows);
        Rows sorted = part.node(
                List.of(rows),
                "sort",
                part.xml.is("EliminateDuplicates") ? Mapping.of("by", keys).put("distinct", true) : keys,
                rows.columns());
        part.give(part.project(
                sorted,
                part.outputColumns().stream()
                        .map(column -> Part.pick(rows.name(column.get("SortColumnId")), column))
                        .toList()));
    }

    static void aggregate(Part part) {
        Rows rows = part.input();
        for (Xml output : part.outputs()) {
            Map<String, String> columns = new LinkedHashMap<>();
            List<Xml> all = output.all("outputColumn");
            List<Xml> groups = all.stream()
                    .filter(column -> column.number("AggregationType") == 0)
                    .toList();
            groups.forEach(
                    column -> columns.put(column.get("lineageId"), rows.name(column.get("AggregationColumnId"))));
            List<String> by = List.copyOf(columns.values());
            Mapping summaries = new Mapping();
            for (Xml column :
                    all.stream().filter(each -> !groups.contains(each)).toList()) {
                String name = Rows.free(column.name(), columns.values());
                String summary = SUMMARIES.get(column.number("AggregationType"));
                columns.put(column.get("lineageId"), name);
                summaries.put(
                        name,
                        summary.contains("%")
                                ? summary.replace(
                                        "%s", Expressions.column(rows.name(column.get("AggregationColumnId"))))
                                : summary);
            }
            boolean ignoreCase = groups.stream()
                    .anyMatch(column -> (column.number("AggregationComparisonFlags") & IGNORE_CASE) != 0);
            part.give(
                    output,
                    part.node(
                            List.of(rows),
                            "aggregate",
                            Mapping.of("by", by).put("columns", summaries).putUnless("ignoreCase", ignoreCase, false),
                            columns));
        }
    }

    static void pivot(Part part) {
        Rows rows = part.input();
        Function<Integer, List<String>> used = usage -> part.inputColumns().stream()
                .filter(column -> column.number("PivotUsage") == usage)
                .map(rows::name)
                .toList();
        if (used.apply(3).size() != 1) {
            throw new Unconvertible("it has not exactly one column of values");
        }
        Map<String, String> columns = new LinkedHashMap<>();
        Mapping cells = new Mapping();
        part.outputColumns().stream()
                .filter(column -> column.get("PivotKeyValue").isEmpty())
                .forEach(column -> columns.put(column.get("lineageId"), rows.name(column.get("SourceColumn"))));
        for (Xml column : part.outputColumns().stream()
                .filter(each -> !each.get("PivotKeyValue").isEmpty())
                .toList()) {
            String name = Rows.free(column.name(), columns.values());
            columns.put(column.get("lineageId"), name);
            cells.put(name, column.get("PivotKeyValue"));
        }
        if (cells.isEmpty()) {
            throw new Unconvertible("it has no column for any pivot key");
        }
        part.differs("Rows with the same set key make one row wherever they come, where SSIS needed them together.");
        part.give(part.node(
                List.of(rows),
                "pivot",
                Mapping.of("by", used.apply(1))
                        .put("on", used.apply(2).get(0))
                        .put("value", used.apply(3).get(0))
                        .put("columns", cells)
                        .put("keep", used.apply(0))
                        .put("others", part.xml.is("PassThroughUnmatchedPivotKeys") ? "ignore" : null),
                columns));
    }

    static void unpivot(Part part) {
        Rows input = part.input();
        Map<String, String> columns = new LinkedHashMap<>();
        List<Part.Pick> picks = part.inputColumns().stream()
                .map(column -> new Part.Pick(input.name(column), column.get("lineageId"), input.name(column)))
                .toList();
        Rows rows = part.project(input, picks);
        Map<String, Map<String, String>> groups = new LinkedHashMap<>();
        Set<String> values = new LinkedHashSet<>();
        for (Xml column : part.inputColumns()) {
            String target = Part.lineage(column.get("DestinationColumn"));
            if (column.get("PivotKeyValue").isEmpty()) {
                columns.put(target, rows.name(column));
            } else {
                values.add(target);
                groups.computeIfAbsent(column.get("PivotKeyValue"), key -> new HashMap<>())
                        .put(target, rows.name(column));
            }
        }
        if (groups.values().stream().anyMatch(group -> group.size() < values.size())) {
            throw new Unconvertible("some of its keys lack a column for one of the values");
        }
        Xml label = part.outputColumns().stream()
                .filter(column -> column.is("PivotKey"))
                .findFirst()
                .orElseThrow();
        Stream.concat(Stream.of(label.get("lineageId")), values.stream())
                .forEach(lineage ->
                        columns.put(lineage, Rows.free(part.flow.column(lineage).name(), columns.values())));
        Mapping labelled = new Mapping();
        groups.forEach((key, group) ->
                labelled.put(key, values.stream().map(group::get).toList()));
        part.give(part.node(
                List.of(rows),
                "unpivot",
                Mapping.of("groups", labelled)
                        .put("label", columns.get(label.get("lineageId")))
                        .put("value", values.stream().map(columns::get).toList()),
                columns));
    }
}

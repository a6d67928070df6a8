package io.pumphouse.migrate.ssis;

import io.pumphouse.migrate.draft.Mapping;
import io.pumphouse.migrate.draft.Naming;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** The components that match rows with others by key. */
final class Matching {
    private static final List<String> JOINS = List.of("full", "left", "inner");

    private Matching() {}

    static void lookup(Part part) {
        List<Xml> takers = Stream.concat(part.outputColumns().stream(), part.inputColumns().stream())
                .filter(column -> !column.get("CopyFromReferenceColumn").isEmpty())
                .toList();
        List<String> take = takers.stream()
                .map(column -> column.get("CopyFromReferenceColumn"))
                .distinct()
                .toList();
        Rows rows = part.avoiding(part.input(), take);
        Mapping match = new Mapping();
        part.inputColumns()
                .forEach(column -> match.putUnless(rows.name(column), column.get("JoinToReferenceColumn"), ""));
        if (match.isEmpty()) {
            throw new Unconvertible("it matches on no column");
        }
        String disposition = part.outputs().get(0).get("errorRowDisposition");
        boolean ownOutput = part.xml.number("NoMatchBehavior") == 1;
        boolean asErrors = !ownOutput
                && disposition.equals("RedirectRow")
                && part.errorOutput().isPresent();
        Mapping settings = reference(part)
                .put("match", match)
                .put("take", take)
                .put("noMatch", ownOutput || asErrors ? "output" : disposition.equals("IgnoreFailure") ? "keep" : null)
                .put("several", part.xml.is("TreatDuplicateKeysAsError") ? null : "first");
        Map<String, String> columns = new LinkedHashMap<>(rows.columns());
        take.forEach(name -> columns.put("reference " + name, name));
        Rows found = part.node(List.of(rows), "lookup", settings, columns);
        Map<String, Part.Pick> picks = new LinkedHashMap<>();
        rows.columns().forEach((lineage, name) -> picks.put(lineage, new Part.Pick(name, lineage, name)));
        for (Xml column : takers) {
            String from = column.get("CopyFromReferenceColumn");
            picks.put(column.get("lineageId"), new Part.Pick(from, column.get("lineageId"), column.get("name", from)));
        }
        part.give(part.project(found, List.copyOf(picks.values())));
        Rows missed = new Rows(found.node(), "unmatched", rows.columns());
        if (asErrors) {
            part.giveAsErrors(part.errorOutput().orElseThrow(), missed, "\"\"");
        } else {
            part.giveErrors(found, rows.columns());
        }
        if (part.outputs().size() > 1
                && (ownOutput || part.flow.isRead(part.outputs().get(1)))) {
            part.give(
                    part.outputs().get(1),
                    ownOutput ? missed : part.helper(rows, "filter", Mapping.of("condition", "FALSE"), rows.columns()));
        }
        if (!ownOutput && !asErrors && disposition.equals("RedirectRow")) {
            part.differs("SSIS lost the rows with no match. Now they are rejected.");
        }
        part.differs(
                part.xml.number("CacheType") == 0
                        ? "A null key matches nothing, where SSIS matched it with a null."
                        : "All the lookup's rows are read first, and text must match exactly. SSIS asked the database, which may ignore case and padding.");
    }

    private static Mapping reference(Part part) {
        if (Managers.kind(part.manager()).equals("CACHE")) {
            return cacheFile(part);
        }
        if (Managers.isFileDatabase(part.manager())) {
            throw new Unconvertible("it runs a query on a file");
        }

        if (part.xml.number("CacheType") != 0
                && part.xml
                        .get("SqlCommandParam")
                        .matches("(?is).*([<>]=?|between|like)\\s*\\?.*|.*\\?\\s*([<>]|between).*")) {
            throw new Unconvertible("its query for each row tests more than equality; see 'asOf'");
        }
        return Mapping.of("connection", part.database())
                .put("query", SqlText.convert(part.setting("SqlCommand"), part.scope, List.of(), Map.of()));
    }

    private static Mapping cacheFile(Part part) {
        part.differs("The cache is a file, which runs at the same time would share.");
        return Mapping.of("file", "cache/" + Naming.label(part.manager().name()) + ".parquet");
    }

    static void cache(Part part) {
        Rows rows = part.input();
        List<Part.Pick> picks = part.inputColumns().stream()
                .map(column -> new Part.Pick(rows.name(column), column.id(), column.get("CacheColumnName")))
                .toList();
        part.node(List.of(part.project(rows, picks)), "write", cacheFile(part), Map.of());
        if (part.flow.isRead(part.outputs().get(0))) {
            part.give(rows);
        }
    }

    static void join(Part part) {
        List<Xml> inputs = part.xml.all("input");
        Rows left = part.rows(inputs.get(0));
        Rows right = part.avoiding(part.rows(inputs.get(1)), left.columns().values());
        List<Xml> leftKeys = sortKeys(part, inputs.get(0));
        List<Xml> rightKeys = sortKeys(part, inputs.get(1));
        Mapping match = new Mapping();
        for (int i = 0; i < part.xml.number("NumKeyColumns"); i++) {
            match.put(left.name(leftKeys.get(i)), right.name(rightKeys.get(i)));
        }
        // A database's order of text is not that of code points, so such inputs are joined without relying on it.
        boolean sorted = Stream.concat(leftKeys.stream(), rightKeys.stream())
                .map(key -> part.flow.column(key.get("lineageId")))
                .allMatch(key -> !Types.ofColumn(key).matches("string|uuid") && key.number("sortKeyPosition") > 0);
        if (!sorted) {
            part.differs("Its rows come in no set order, and text must match exactly.");
        }
        Map<String, String> columns = new LinkedHashMap<>(left.columns());
        right.columns().forEach((lineage, name) -> columns.put("right " + lineage, name));
        Rows joined = part.node(
                List.of(left, right),
                "join",
                new Mapping()
                        .putUnless("type", JOINS.get(part.xml.number("JoinType")), "inner")
                        .put("match", match)
                        .putUnless("nullsMatch", Xml.isTrue(part.xml.get("TreatNullsAsEqual", "true")), false)
                        .putUnless("sorted", sorted, false),
                columns);
        Map<String, String> byId = new HashMap<>();
        inputs.get(0).all("inputColumn").forEach(column -> byId.put(column.id(), left.name(column)));
        inputs.get(1).all("inputColumn").forEach(column -> byId.put(column.id(), right.name(column)));
        part.give(part.project(
                joined,
                part.outputColumns().stream()
                        .map(column -> Part.pick(
                                Objects.requireNonNull(byId.get(Part.lineage(column.get("InputColumnID")))), column))
                        .toList()));
    }

    private static List<Xml> sortKeys(Part part, Xml input) {
        Function<Xml, Integer> position =
                column -> Math.abs(part.flow.column(column.get("lineageId")).number("sortKeyPosition"));
        return input.all("inputColumn").stream()
                .filter(column -> position.apply(column) != 0)
                .sorted(Comparator.comparing(position))
                .toList();
    }
}

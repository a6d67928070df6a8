package io.pumphouse.migrate.ssis;

import io.pumphouse.migrate.draft.Mapping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The Slowly Changing Dimension only routes rows, and the components below it write them: a lookup and a split. */
final class Dimensions {
    private static final int KEY = 1;
    private static final int CHANGING = 2;
    private static final int HISTORICAL = 3;
    private static final int FIXED = 4;

    /** Its outputs, in the order in which it stores them. Their names are in the designer's language. */
    private static final List<String> OUTPUTS = List.of("", "new", "fixed", "changing", "historical", "inferred");

    private Dimensions() {}

    static void convert(Part part) {
        if (part.xml.is("FailOnLookupFailure")
                || part.xml.get("IncomingRowChangeType").equals("0")
                || part.xml.get("SqlCommand").matches("(?is).*\\swhere\\s.*")) {
            throw new Unconvertible(
                    "it fails on new rows, takes all rows as new or filters its table; use 'dimension'");
        }
        List<Xml> attributes = part.inputColumns().stream()
                .filter(column -> column.number("ColumnType") > KEY)
                .toList();
        List<String> take = new ArrayList<>();
        attributes.forEach(column -> take.add(stored(part, column)));
        String indicator = part.xml.get("InferredMemberIndicator");
        boolean infers = part.xml.is("EnableInferredMember");
        if (infers && !indicator.isEmpty() && !take.contains(indicator)) {
            take.add(indicator);
        }
        Rows rows = part.avoiding(part.input(), take);
        Rows found = lookUp(part, rows, take);
        Map<Integer, String> changed = changes(part, rows, attributes);
        if (changed.containsKey(FIXED) && part.xml.is("FailOnFixedAttributeChange")) {
            throw new Unconvertible("it fails when a fixed attribute changes; use 'dimension'");
        }
        Mapping cases = Mapping.of("inferred", infers ? inferred(indicator, take) : null)
                .put("fixed", changed.get(FIXED))
                .put("historical", changed.get(HISTORICAL))
                .put("changing", changed.get(CHANGING));
        Rows routed = part.helper(found, "split", cases, found.columns());
        Map<String, Rows> routes = new HashMap<>();
        cases.entries().keySet().forEach(name -> routes.put(name, routed.output(name)));
        routes.put("", routed);
        routes.put("new", new Rows(found.node(), "unmatched", rows.columns()));
        if (part.xml.is("UpdateChangingAttributeHistory")
                && changed.containsKey(HISTORICAL)
                && changed.containsKey(CHANGING)) {
            part.differs(
                    "A row that changes both kinds of attribute goes only to the historical output, so its earlier versions keep their values.");
        }
        for (int i = 0; i < part.outputs().size(); i++) {
            Xml output = part.outputs().get(i);
            Rows route = routes.get(OUTPUTS.get(i));
            if (route != null) {
                part.give(output, route);
            } else if (part.flow.isRead(output)) {
                part.give(output, part.helper(rows, "filter", Mapping.of("condition", "FALSE"), rows.columns()));
            }
        }
        part.differs("The dimension is read once, before any row is written, and text must match exactly.");
    }

    private static String stored(Part part, Xml column) {
        return part.externalName(part.xml.child("input"), column);
    }

    private static Rows lookUp(Part part, Rows rows, List<String> take) {
        Mapping match = new Mapping();
        part.inputColumns().stream()
                .filter(column -> column.number("ColumnType") == KEY)
                .forEach(column -> match.put(rows.name(column), stored(part, column)));
        Map<String, String> columns = new LinkedHashMap<>(rows.columns());
        take.forEach(name -> columns.put("reference " + name, name));
        String current = part.xml.get("CurrentRowWhere");
        return part.node(
                List.of(rows),
                "lookup",
                Mapping.of("connection", part.database())
                        .put("query", part.xml.get("SqlCommand") + (current.isBlank() ? "" : " WHERE " + current))
                        .put("match", match)
                        .put("take", take)
                        .put("noMatch", "output")
                        .put("several", "first"),
                columns);
    }

    /** For each kind of attribute, the condition that one of them differs from the dimension's. */
    private static Map<Integer, String> changes(Part part, Rows rows, List<Xml> attributes) {
        Map<Integer, String> changed = new HashMap<>();
        for (Xml column : attributes) {
            changed.merge(
                    column.number("ColumnType"),
                    "REPLACENULL(%1$s != %2$s, ISNULL(%1$s) != ISNULL(%2$s))"
                            .formatted(Expressions.column(rows.name(column)), Expressions.column(stored(part, column))),
                    (a, b) -> a + " || " + b);
        }
        return changed;
    }

    /** With no column to mark it, an inferred member is one whose attributes are all null. */
    private static String inferred(String indicator, List<String> attributes) {
        if (!indicator.isEmpty()) {
            return "(DT_BOOL)" + Expressions.column(indicator);
        }
        return attributes.isEmpty()
                ? "FALSE"
                : attributes.stream()
                        .map(name -> "ISNULL(" + Expressions.column(name) + ")")
                        .collect(Collectors.joining(" && "));
    }
}

package io.pumphouse.app.testing;

import io.pumphouse.api.Location;
import io.pumphouse.api.component.OutsideAct;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.api.settings.Name;
import io.pumphouse.app.trial.GuardedTrial;
import io.pumphouse.engine.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Things of one kind that a run has done, such as its mails, to hold against those that a test expects. */
record Sightings(String kind, List<String> fields, List<Map<String, String>> seen) {
    /** Fields of which a test gives only some words. */
    private static final Set<String> PARTLY_GIVEN = Set.of("text", "html", "message");

    static Sightings rejects(List<RejectedRow> rows) {
        return new Sightings(
                "rejects",
                List.of("source", "sheet", "row", "column", "code", "message"),
                rows.stream().map(Sightings::fieldsOf).toList());
    }

    static Sightings acts(GuardedTrial trial, String kind, String plural, String... fields) {
        return new Sightings(
                plural,
                List.of(fields),
                trial.acts().stream()
                        .map(GuardedTrial.Noted::act)
                        .filter(act -> act.kind().equals(kind))
                        .map(OutsideAct::details)
                        .toList());
    }

    /** Pairs them off in any order. */
    List<String> difference(List<Map<Name, String>> expected) {
        expected.forEach(one -> one.keySet().stream()
                .filter(name -> fields.stream()
                        .noneMatch(field -> field.endsWith(".") && name.text().startsWith(field)))
                .forEach(name -> Sandbox.checkKnown(name, fields, "field of " + kind)));
        Map<Integer, Map<Name, String>> paired = new HashMap<>();
        List<String> missing = new ArrayList<>();
        for (Map<Name, String> one : expected) {
            if (!pair(one, paired, new HashSet<>())) {
                missing.add(spell(one));
            }
        }
        return TestRows.report(
                "the " + kind,
                missing,
                IntStream.range(0, seen.size())
                        .filter(index -> !paired.containsKey(index))
                        .mapToObj(index -> spell(seen.get(index)))
                        .toList());
    }

    /** A loose expectation gives way to a strict one, if something else suits it too. */
    private boolean pair(Map<Name, String> expected, Map<Integer, Map<Name, String>> paired, Set<Integer> tried) {
        for (int index = 0; index < seen.size(); index++) {
            if (suits(seen.get(index), expected) && tried.add(index)) {
                Map<Name, String> holder = paired.get(index);
                if (holder == null || pair(holder, paired, tried)) {
                    paired.put(index, expected);
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean suits(Map<String, String> actual, Map<Name, String> expected) {
        return expected.entrySet().stream().allMatch(field -> {
            String value = actual.getOrDefault(field.getKey().text(), "");
            return PARTLY_GIVEN.contains(field.getKey().text())
                    ? value.contains(field.getValue())
                    : value.equals(field.getValue());
        });
    }

    private static Map<String, String> fieldsOf(RejectedRow row) {
        RejectedRow.Problem problem = row.problems().get(0);
        Location.InData place = problem.location();
        return new Json()
                .put("source", FileStore.bareName(place.source()))
                .put("sheet", place.sheet())
                .put("row", place.row())
                .put("column", place.column())
                .put("code", problem.code())
                .put("message", problem.text())
                .texts();
    }

    private static String spell(Map<?, String> values) {
        return values.entrySet().stream()
                .map(field -> field.getKey() + ": " + TestRows.quoted(field.getValue()))
                .collect(Collectors.joining(", ", "{ ", " }"));
    }
}

package io.pumphouse.migrate.ssis;

import io.pumphouse.migrate.draft.Mapping;
import io.pumphouse.migrate.draft.Naming;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** The precedence constraints among a container's executables. */
final class Constraints {
    private static final int EXPRESSION_ONLY = 1;
    private static final int RESULT_ONLY = 2;
    private static final int EITHER = 4;
    private static final List<String> OUTCOMES = List.of("success", "failure", "completion");

    private record Link(Xml from, Xml xml) {
        int operation() {
            return Integer.parseInt(xml.get("EvalOp", "2"));
        }

        String outcome() {
            return OUTCOMES.get(xml.number("Value"));
        }
    }

    private final Scope container;
    private final Map<Xml, String> names = new LinkedHashMap<>();
    private final Map<Xml, List<Link>> incoming = new HashMap<>();
    private final List<String> start;
    private List<String> above;

    Constraints(Scope container, List<Mapping> opening) {
        this.container = container;
        Naming naming = new Naming();
        start = opening.stream()
                .map(step -> naming.unique(String.valueOf(step.entries().get("name"))))
                .toList();
        above = start;
        Map<String, Xml> byId = new HashMap<>();
        for (Xml executable : container.xml.all("Executable")) {
            names.put(executable, naming.unique(Naming.identifier(executable.name())));
            byId.put(executable.get("refId"), executable);
            byId.put(executable.get("DTSID"), executable);
        }
        byId.remove("");
        for (Xml link : container.xml.all("PrecedenceConstraint")) {
            Xml from = byId.get(end(link, "From", true));
            Xml to = byId.get(end(link, "To", false));
            if (from == null || to == null) {
                container.differs("The constraint '" + link.name() + "' joins no two of its steps, and is left out.");
            } else {
                incoming.computeIfAbsent(to, key -> new ArrayList<>()).add(new Link(from, link));
            }
        }
    }

    private static String end(Xml link, String attribute, boolean from) {
        return link.all("Executable").stream()
                .filter(stub -> stub.is("IsFrom") == from)
                .map(stub -> stub.get("IDREF"))
                .findFirst()
                .orElse(link.get(attribute));
    }

    Scope container() {
        return container;
    }

    String nameOf(Xml executable) {
        return Objects.requireNonNull(names.get(executable));
    }

    private List<Link> linksTo(Xml executable) {
        return incoming.getOrDefault(executable, List.of());
    }

    List<Xml> order() {
        return Order.of(
                List.copyOf(names.keySet()),
                executable -> linksTo(executable).stream().map(Link::from).toList());
    }

    /** Call it for each step in order: {@code after} is left out where the step above says as much. */
    void addTo(Mapping step, Xml executable) {
        List<Link> links = linksTo(executable);
        Mapping outcomes = new Mapping();
        links.forEach(link -> outcomes.put(
                nameOf(link.from()),
                link.operation() == EXPRESSION_ONLY || link.operation() == EITHER ? "completion" : link.outcome()));
        List<String> before =
                links.isEmpty() ? start : List.copyOf(outcomes.entries().keySet());
        if (!outcomes.entries().values().stream().allMatch("success"::equals)) {
            step.put("after", outcomes);
        } else if (!before.equals(above) || followsFailure(executable, new HashSet<>())) {
            step.putEvenIfEmpty("after", before);
        }
        above = List.of(nameOf(executable));
        boolean any =
                links.size() > 1 && links.stream().noneMatch(link -> link.xml().is("LogicalAnd"));
        step.put("join", any ? "any" : null);
        if (links.stream().anyMatch(link -> link.operation() != RESULT_ONLY)) {
            List<String> terms = links.stream()
                    .filter(link -> any || link.operation() != RESULT_ONLY)
                    .map(link -> condition(link, any))
                    .distinct()
                    .toList();
            step.put(
                    "when",
                    terms.size() == 1
                            ? terms.get(0)
                            : terms.stream()
                                    .map(term -> "(" + term + ")")
                                    .collect(Collectors.joining(any ? " || " : " && ")));
            if (any) {
                container.pack.draft.differs(
                        executable.name(), "Its OR of constraints is asked once, when the first of those steps ends.");
            }
        }
    }

    private boolean followsFailure(Xml executable, Set<Xml> seen) {
        return linksTo(executable).stream()
                .anyMatch(link -> seen.add(link.from())
                        && (link.outcome().equals("failure") || followsFailure(link.from(), seen)));
    }

    private String condition(Link link, boolean withResult) {
        String status = nameOf(link.from()) + ".status";
        String ended = "(" + status + " == \"succeeded\" || " + status + " == \"failed\")";
        String result = switch (link.outcome()) {
            case "success" -> status + " == \"succeeded\"";
            case "failure" -> status + " == \"failed\"";
            default -> ended;
        };
        if (link.operation() == RESULT_ONLY) {
            return result;
        }
        String expression = Expressions.convert(link.xml().get("Expression"), container);
        if (link.operation() == EITHER) {
            return result + " || (" + expression + ")";
        }
        return withResult
                ? (link.operation() == EXPRESSION_ONLY ? ended : result) + " && (" + expression + ")"
                : expression;
    }
}

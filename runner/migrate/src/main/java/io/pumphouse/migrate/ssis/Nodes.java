package io.pumphouse.migrate.ssis;

import io.pumphouse.migrate.draft.Mapping;
import io.pumphouse.migrate.draft.Naming;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The nodes of a flow that is being written. A node shows a name and a {@code from} only where it needs them. */
final class Nodes {
    private static final Set<String> DESTINATIONS = Set.of("write", "apply", "writeFile", "discard", "manual");

    /** Compared by identity, as two may read the same. */
    static final class Node {
        private final String wantedName;
        private final List<Rows> from;
        private final Mapping work;
        private final boolean named;

        private Node(String wantedName, boolean named, List<Rows> from, Mapping work) {
            this.wantedName = wantedName;
            this.named = named;
            this.from = from;
            this.work = work;
        }
    }

    private final List<Node> all = new ArrayList<>();

    Rows add(String name, boolean named, List<Rows> from, Mapping work, Map<String, String> columns) {
        Node node = new Node(name, named, from, work);
        all.add(node);
        return new Rows(node, "", columns);
    }

    int size() {
        return all.size();
    }

    void truncate(int size) {
        all.subList(size, all.size()).clear();
    }

    /** Ends a branch that nothing reads. */
    void end(Rows rows) {
        if (!rows.output().isEmpty()
                || Collections.disjoint(DESTINATIONS, rows.node().work.entries().keySet())) {
            add("discard", false, List.of(rows), new Mapping().putEvenIfEmpty("discard", new Mapping()), Map.of());
        }
    }

    List<Mapping> write() {
        Naming naming = new Naming();
        Map<Node, String> names = new HashMap<>();
        Function<Node, String> nameOf =
                node -> names.computeIfAbsent(node, key -> naming.unique(Naming.identifier(key.wantedName)));
        all.stream()
                .filter(node -> node.named)
                .forEach(node -> names.put(node, naming.unique(Naming.identifier(node.wantedName))));
        Map<Node, List<String>> inputs = new HashMap<>();
        for (int i = 1; i < all.size(); i++) {
            List<Rows> from = all.get(i).from;
            if (from.size() != 1
                    || !from.get(0).node().equals(all.get(i - 1))
                    || !from.get(0).output().isEmpty()) {
                inputs.put(
                        all.get(i),
                        from.stream()
                                .map(rows -> nameOf.apply(rows.node())
                                        + (rows.output().isEmpty() ? "" : "." + rows.output()))
                                .toList());
            }
        }
        return all.stream()
                .map(node -> {
                    List<String> from = inputs.getOrDefault(node, List.of());
                    return Mapping.of("name", names.get(node))
                            .put("from", from.size() == 1 ? from.get(0) : from)
                            .putAll(node.work);
                })
                .toList();
    }
}

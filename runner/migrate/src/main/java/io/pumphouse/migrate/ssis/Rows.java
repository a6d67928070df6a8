package io.pumphouse.migrate.ssis;

import io.pumphouse.api.Names;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The rows at one point of a flow.
 *
 * @param output one of the node's named outputs, or nothing
 * @param columns each column's name here, by the lineage id with which SSIS follows it
 */
record Rows(Nodes.Node node, String output, Map<String, String> columns) {
    String name(String lineage) {
        String name = columns.get(Part.lineage(lineage));
        if (name == null) {
            throw new Unconvertible("it reads a column that does not reach it");
        }
        return name;
    }

    String name(Xml inputColumn) {
        return name(inputColumn.get("lineageId"));
    }

    Rows output(String named) {
        return new Rows(node, named, columns);
    }

    Rows with(Map<String, String> others) {
        return new Rows(node, output, others);
    }

    /** SSIS lets columns share a name. This gives one that matches none of those taken. */
    static String free(String wanted, Collection<String> taken) {
        Set<String> keys = taken.stream().map(Names::fold).collect(Collectors.toSet());
        String name = wanted;
        for (int number = 2; keys.contains(Names.fold(name)); number++) {
            name = wanted + " " + number;
        }
        return name;
    }
}

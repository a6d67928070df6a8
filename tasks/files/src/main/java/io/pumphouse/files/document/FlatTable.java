package io.pumphouse.files.document;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.files.records.BatchBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows that the nodes of one shape make: the records, or a list inside them that has an output of its own. */
final class FlatTable {
    private static final String NUMBER = "record_number";

    private final Shape shape;
    private final boolean xml;
    private final List<Column> columns = new ArrayList<>();
    private final Map<Shape, FlatTable> children = new HashMap<>();
    /** The column of each shape that has one. A list's column holds its items as JSON. */
    private final Map<Shape, Integer> places = new HashMap<>();

    private final Map<Integer, List<Node>> lists = new HashMap<>();
    private final int valueColumns;
    private final boolean[] filled;
    private final List<Node> nested = new ArrayList<>();

    /** For each column after the values, the parent's column that it repeats. */
    private int[] inherited = {};

    private boolean isNumbered;
    private long number;

    /** Adds to {@code tables} one for each shape of {@code outputs} that lies inside it. */
    FlatTable(Shape shape, Set<Shape> outputs, Map<Shape, FlatTable> tables, boolean xml) {
        this.shape = shape;
        this.xml = xml;
        if (shape.hasValue) {
            addColumn(shape, xml ? shape.label(true) : "value");
        }
        addColumnsBelow(shape, outputs, tables);
        valueColumns = columns.size();
        filled = new boolean[valueColumns];
    }

    private void addColumnsBelow(Shape parent, Set<Shape> outputs, Map<Shape, FlatTable> tables) {
        for (Shape child : parent.children.values()) {
            if (outputs.contains(child)) {
                FlatTable table = new FlatTable(child, outputs, tables, xml);
                children.put(child, table);
                tables.put(child, table);
                continue;
            }
            if (child.isList || child.hasValue || child.children.isEmpty()) {
                addColumn(child, child.path(shape, ".", xml));
            }
            child.isKeptWhole = child.isList;
            if (!child.isList) {
                addColumnsBelow(child, outputs, tables);
            }
        }
    }

    private void addColumn(Shape of, String name) {
        places.put(of, columns.size());
        columns.add(new Column(name, DataType.CELL));
    }

    /** Gives its children the columns that lead back to it: those of {@code key} or, if there are none, its number. */
    void link(int[] key, List<String> names) {
        List<Column> passed = new ArrayList<>();
        isNumbered = key.length == 0 && !children.isEmpty();
        if (isNumbered) {
            columns.add(new Column(NUMBER, DataType.CELL));
        }
        int[] from = isNumbered ? new int[] {columns.size() - 1} : key;
        for (int column : from) {
            passed.add(new Column("parent_" + (isNumbered ? NUMBER : names.get(column)), DataType.CELL));
        }
        for (FlatTable child : children.values()) {
            child.inherited = from;
            child.columns.addAll(passed);
            child.link(new int[0], List.of());
        }
    }

    List<Column> columns() {
        return columns;
    }

    /** Adds the node's row, and then the rows of its children. */
    void add(Node node, long record, Function<FlatTable, BatchBuilder> builders, @Nullable BatchBuilder parent) {
        BatchBuilder rows = builders.apply(this);
        int row = rows.row();
        Arrays.fill(filled, false);
        lists.clear();
        nested.clear();
        fill(node, rows);
        lists.forEach((column, items) ->
                set(rows, column, JsonText.list(items, xml, new StringBuilder()).toString(), CellKind.TEXT));
        for (int i = 0; i < valueColumns; i++) {
            if (!filled[i]) {
                rows.vector(i).setNull(row);
            }
        }
        for (int i = 0; parent != null && i < inherited.length; i++) {
            rows.vector(valueColumns + i).copy(row, parent.vector(inherited[i]), parent.row());
        }
        if (isNumbered) {
            set(rows, columns.size() - 1, Long.toString(++number), CellKind.NUMBER);
        }
        for (Node child : nested) {
            requireNonNull(children.get(child.shape)).add(child, record, builders, rows);
        }
        rows.endRow(record);
    }

    private void fill(Node node, BatchBuilder rows) {
        Integer column = node.value == null ? null : places.get(node.shape);
        if (column != null) {
            set(rows, column, requireNonNull(node.value), node.kind);
        }
        for (Node child = node.firstChild; child != null; child = child.next) {
            if (child.isNull && (!xml || !child.shape.isList)) {
                continue;
            }
            if (children.containsKey(child.shape)) {
                nested.add(child);
            } else if (child.shape.isList && !child.isList) {
                lists.computeIfAbsent(requireNonNull(places.get(child.shape)), unused -> new ArrayList<>())
                        .add(child);
            } else {
                fill(child, rows);
            }
        }
    }

    private void set(BatchBuilder rows, int column, String value, CellKind kind) {
        CellVector cells = (CellVector) rows.vector(column);
        cells.set(rows.row(), value);
        cells.setKind(rows.row(), kind);
        if (column < valueColumns) {
            filled[column] = true;
        }
    }
}

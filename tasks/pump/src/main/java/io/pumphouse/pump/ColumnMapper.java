package io.pumphouse.pump;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.Table;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Pairs an input's columns with a table's: by exact name, then ignoring case, spaces and punctuation. */
final class ColumnMapper {
    private final Schema input;
    private final Table table;
    private final Write.TableOptions options;
    private final List<Integer> unplaced = new ArrayList<>();
    private final List<Table.TableColumn> unfilled;
    private final Map<String, Integer> sourcesByTarget = new HashMap<>();

    ColumnMapper(Schema input, Table table, Write.TableOptions options) {
        this.input = input;
        this.table = table;
        this.options = options;
        unfilled = new ArrayList<>(table.columns());
    }

    ColumnMapping map() {
        for (int i = 0; i < input.size(); i++) {
            unplaced.add(i);
        }
        pair(Headings::unpadded);
        pair(Names::fold);
        List<Integer> unnamed = new ArrayList<>(unplaced);
        unnamed.removeIf(source -> !Headings.isAbsent(input.column(source)));
        unplaced.removeAll(unnamed);
        boolean extrasFail = options.extraColumns() == Write.ExtraColumns.FAIL;
        if (extrasFail && !unplaced.isEmpty()) {
            throw extra();
        }
        checkMissing();
        List<Table.TableColumn> targets = new ArrayList<>();
        List<Integer> sources = new ArrayList<>();
        List<Column> stored = new ArrayList<>();
        for (Table.TableColumn target : table.columns()) {
            Integer source = sourcesByTarget.get(target.name());
            if (source != null && isWritable(target, extrasFail)) {
                boolean takesAnyType = target.type().kind() == DataType.Kind.CELL;
                targets.add(target);
                sources.add(source);
                stored.add(new Column(
                        target.name(), takesAnyType ? input.column(source).type() : target.type()));
            }
        }
        if (targets.isEmpty()) {
            throw failure(
                    ErrorCode.MISSING_COLUMN,
                    "no column of the input has a place in table " + table.name() + "; its columns are "
                            + Names.list(namesOf(table.columns())));
        }
        return new ColumnMapping(input, targets, sources, new Schema(stored), extrasFail ? unnamed : List.of());
    }

    /** Pairs the columns, among those still free, whose names have the same key. */
    private void pair(UnaryOperator<String> key) {
        Map<String, List<Table.TableColumn>> targetsByKey = new HashMap<>();
        for (Table.TableColumn target : unfilled) {
            targetsByKey
                    .computeIfAbsent(key.apply(target.name()), absent -> new ArrayList<>())
                    .add(target);
        }
        for (Iterator<Integer> sources = unplaced.iterator(); sources.hasNext(); ) {
            int source = sources.next();
            List<Table.TableColumn> targets =
                    targetsByKey.get(key.apply(input.column(source).name()));
            if (targets != null) {
                place(source, targets);
                sources.remove();
            }
        }
        unfilled.removeIf(target -> sourcesByTarget.containsKey(target.name()));
    }

    private void place(int source, List<Table.TableColumn> targets) {
        if (targets.size() > 1) {
            throw failure(
                    ErrorCode.AMBIGUOUS_COLUMN,
                    describe(source) + " could fill '" + String.join("' or '", namesOf(targets)) + "' of table "
                            + table.name() + "; rename it with 'select' to exactly one of them");
        }
        String target = targets.get(0).name();
        Integer rival = sourcesByTarget.put(target, source);
        if (rival != null) {
            throw failure(
                    ErrorCode.AMBIGUOUS_COLUMN,
                    describe(rival) + " and " + describe(source) + " could both fill '" + target + "' of table "
                            + table.name() + "; rename or drop one");
        }
    }

    private String describe(int source) {
        return "'" + input.column(source).name() + "' (column " + (source + 1) + ")";
    }

    private boolean isWritable(Table.TableColumn target, boolean extrasFail) {
        if (target.fill() == Table.Fill.COMPUTED && extrasFail) {
            throw failure(
                    ErrorCode.EXTRA_COLUMN,
                    "table " + table.name() + " computes its column '" + target.name()
                            + "' itself; drop it with 'select', or say 'extraColumns: ignore'");
        }
        return target.fill() != Table.Fill.COMPUTED;
    }

    private PumphouseException extra() {
        List<String> names = unplaced.stream()
                .map(source -> "'" + input.column(source).name() + "'")
                .toList();
        String mend = Names.nearest(input.column(unplaced.get(0)).name(), namesOf(unfilled))
                .map(near -> "if " + names.get(0) + " means '" + near + "', rename it with 'select'")
                .orElse("drop what is not wanted with 'select'");
        return failure(
                ErrorCode.EXTRA_COLUMN,
                "table " + table.name() + " has no column " + Names.list(names) + "; " + mend
                        + ", or say 'extraColumns: ignore'");
    }

    private void checkMissing() {
        List<String> missing = new ArrayList<>();
        boolean nullWouldDo = true;
        for (Table.TableColumn target : unfilled) {
            boolean leftNull = target.nullable() && options.missingColumns() == Write.MissingColumns.DEFAULT;
            if (target.fill() == Table.Fill.NONE && !leftNull) {
                missing.add("'" + target.name() + "'");
                nullWouldDo &= target.nullable();
            }
        }
        if (!missing.isEmpty()) {
            throw failure(
                    ErrorCode.MISSING_COLUMN,
                    "the input has nothing for column " + Names.list(missing) + " of table " + table.name()
                            + "; add or derive what is missing, or "
                            + (nullWouldDo ? "say 'missingColumns: default'" : "give it a default in the table"));
        }
    }

    private static List<String> namesOf(List<Table.TableColumn> columns) {
        return columns.stream().map(Table.TableColumn::name).toList();
    }

    private static PumphouseException failure(ErrorCode code, String problem) {
        return new PumphouseException(code, null, problem);
    }
}

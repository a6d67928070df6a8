package io.pumphouse.database.load;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.Table;
import io.pumphouse.api.connection.Table.TableColumn;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.database.StoredTable;
import io.pumphouse.database.Workbench;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Gives columns their defaults in place of nulls, with one statement for each pattern of nulls that rows have. */
final class DefaultingWriter extends StagedWriter {
    private final int[] defaulted;
    private final Set<BitSet> patterns = new LinkedHashSet<>();

    DefaultingWriter(Workbench bench, StoredTable table, List<TableColumn> columns) throws SQLException {
        super(bench, table, columns, false);
        defaulted = IntStream.range(0, columns.size())
                .filter(column -> hasDefault(columns.get(column)))
                .toArray();
    }

    static boolean hasDefault(TableColumn column) {
        return column.fill() != Table.Fill.NONE;
    }

    @Override
    public void screen(Batch batch, RowErrors errors) {
        super.screen(batch, errors);
        BitSet nulls = new BitSet();
        for (int row = 0; defaulted.length == columns.size() && row < batch.size(); row++) {
            if (findNulls(batch, row, nulls).cardinality() == columns.size()) {
                errors.add(row, ErrorCode.ROW_REFUSED, null, "it has no value at all; fill one in, or filter it out");
            }
        }
    }

    @Override
    public void write(Batch batch) throws SQLException {
        BitSet nulls = new BitSet();
        for (int row = 0; row < batch.size(); row++) {
            if (patterns.add(findNulls(batch, row, nulls))) {
                nulls = new BitSet();
            }
        }
        super.write(batch);
    }

    private BitSet findNulls(Batch batch, int row, BitSet nulls) {
        for (int column : defaulted) {
            nulls.set(column, batch.vector(column).isNull(row));
        }
        return nulls;
    }

    @Override
    long move() throws SQLException {
        long moved = 0;
        for (BitSet nulls : patterns) {
            StringJoiner where = new StringJoiner(" and ", "where ", "");
            List<TableColumn> filled = new ArrayList<>(columns);
            for (int column : defaulted) {
                String name = bench.dialect().quote(columns.get(column).name());
                where.add("s." + name + (nulls.get(column) ? " is null" : " is not null"));
                if (nulls.get(column)) {
                    filled.remove(columns.get(column));
                }
            }
            moved += insert(filled, where.toString());
        }
        return moved;
    }

    @Override
    public void abandon() throws SQLException {
        patterns.clear();
        super.abandon();
    }
}

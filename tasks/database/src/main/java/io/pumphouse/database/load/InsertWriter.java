package io.pumphouse.database.load;

import io.pumphouse.api.connection.Table.TableColumn;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.database.Dialect;
import io.pumphouse.database.StoredTable;
import io.pumphouse.database.Workbench;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/** Loads a table by batches of one prepared INSERT, which any driver can do. */
public final class InsertWriter implements TableWriter {
    private final Dialect dialect;
    private final ColumnLimits limits;
    private final PreparedStatement insert;

    public InsertWriter(Workbench bench, StoredTable table, List<TableColumn> columns, ColumnLimits limits)
            throws SQLException {
        this.dialect = bench.dialect();
        this.limits = limits;
        String values = "values (?" + ", ?".repeat(columns.size() - 1) + ")";
        insert = bench.prepare(dialect.insertion(table, columns, values), List.of());
    }

    @Override
    public void screen(Batch batch, RowErrors errors) {
        limits.screen(batch, errors);
    }

    @Override
    public void write(Batch batch) throws SQLException {
        try {
            for (int row = 0; row < batch.size(); row++) {
                for (int column = 0; column < batch.schema().size(); column++) {
                    dialect.bind(insert, column + 1, batch.vector(column).value(row));
                }
                insert.addBatch();
            }
            long stored = IntStream.of(insert.executeBatch())
                    .filter(count -> count != 0)
                    .count();
            if (stored < batch.size()) {
                throw Refusal.skipped(stored, batch.size());
            }
        } catch (SQLException e) {
            // Drivers differ in what the counts of a failed batch mean, so they are not trusted to name the row.
            throw Refusal.of(e, Refusal.UNKNOWN_ROW, dialect);
        }
    }

    @Override
    public List<Refusal> flush() {
        return List.of();
    }

    @Override
    public void abandon() throws SQLException {
        insert.clearBatch();
    }

    @Override
    public void close() throws SQLException {
        insert.close();
    }
}

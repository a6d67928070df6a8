package io.pumphouse.database.sqlserver;

import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import io.pumphouse.api.connection.Table.TableColumn;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.database.StoredTable;
import io.pumphouse.database.Workbench;
import io.pumphouse.database.load.ColumnLimits;
import io.pumphouse.database.load.Refusal;
import io.pumphouse.database.load.TableWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Loads a SQL Server table by bulk copy, in the connection's transaction. The driver pulls, so rows wait for the flush. */
final class BulkCopyWriter implements TableWriter {
    private final Workbench bench;
    private final StoredTable table;
    private final List<TableColumn> columns;
    private final ColumnLimits limits;
    private final SQLServerBulkCopyOptions options = new SQLServerBulkCopyOptions();
    private final List<Batch> waiting = new ArrayList<>();

    BulkCopyWriter(Workbench bench, StoredTable table, List<TableColumn> columns, boolean checksConstraints) {
        this.bench = bench;
        this.table = table;
        this.columns = columns;
        limits = new ColumnLimits(table, columns, SqlServerTypes::limitOf);
        // By default it checks nothing, fires no trigger, replaces nulls and identities, and gives up after a minute.
        options.setCheckConstraints(checksConstraints);
        options.setFireTriggers(true);
        options.setKeepNulls(true);
        options.setKeepIdentity(StoredTable.hasIdentity(columns));
    }

    @Override
    public void screen(Batch batch, RowErrors errors) {
        limits.screen(batch, errors);
    }

    @Override
    public void write(Batch batch) {
        waiting.add(batch);
    }

    @Override
    public List<Refusal> flush() throws SQLException {
        options.setBulkCopyTimeout(0);
        try (SQLServerBulkCopy copy = new SQLServerBulkCopy(bench.connection())) {
            copy.setBulkCopyOptions(options);
            copy.setDestinationTableName(table.sql());
            for (int i = 0; i < columns.size(); i++) {
                copy.addColumnMapping(i + 1, columns.get(i).name());
            }
            copy.writeToServer(new BulkRows(columns, waiting));
        } catch (SQLException e) {
            throw Refusal.of(e, Refusal.UNKNOWN_ROW, bench.dialect());
        }
        waiting.clear();
        return List.of();
    }

    @Override
    public void abandon() {
        waiting.clear();
    }
}

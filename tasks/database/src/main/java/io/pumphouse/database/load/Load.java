package io.pumphouse.database.load;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LoadOptions;
import io.pumphouse.api.connection.Table.TableColumn;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.database.Dialect;
import io.pumphouse.database.StoredTable;
import io.pumphouse.database.Workbench;
import java.sql.SQLException;
import java.util.List;

/** Feeds a {@link TableWriter}, and decides what becomes of the rows that the database refuses. */
public abstract class Load {
    final TableWriter writer;
    final StoredTable table;

    private final long longestNanos;
    private long sendingSince;

    Load(TableWriter writer, StoredTable table, Dialect dialect) {
        this.writer = writer;
        this.table = table;
        // No bulk operation goes on for much longer, which tells a slow load from an abandoned one.
        this.longestNanos = dialect.heartbeat().toNanos();
    }

    public static Load open(Workbench bench, StoredTable table, List<TableColumn> columns, LoadOptions options)
            throws SQLException {
        Dialect dialect = bench.dialect();
        TableWriter writer = writer(bench, table, columns, options);
        boolean holdsRows = options.mostRefused() > 0 || !dialect.namesRefusedRows();
        return holdsRows
                ? new IsolatingLoad(writer, table, columns, bench, options)
                : new StraightLoad(writer, table, dialect, options.batchSize());
    }

    private static TableWriter writer(
            Workbench bench, StoredTable table, List<TableColumn> columns, LoadOptions options) throws SQLException {
        boolean fillsNulls = !options.keepNulls() && columns.stream().anyMatch(DefaultingWriter::hasDefault);
        if (!options.checkConstraints()) {
            return bench.dialect().uncheckedWriter(bench, table, columns);
        }
        if (options.dimension() != null) {
            return new DimensionWriter(bench, table, columns, options.key(), options.dimension());
        }
        if (!options.key().isEmpty()) {
            return new UpsertWriter(bench, table, columns, options.key());
        }
        return fillsNulls
                ? new DefaultingWriter(bench, table, columns)
                : bench.dialect().writer(bench, table, columns);
    }

    public abstract void write(Batch batch) throws SQLException;

    /** Answers for every row so far, and frees the connection for other statements. */
    public abstract void flush() throws SQLException;

    /** See {@link TableLoad#answers}. */
    public abstract List<RowErrors> answers();

    public final void finish() throws SQLException {
        flush();
        writer.finish();
    }

    public final void close() throws SQLException {
        writer.close();
    }

    final void startClock() {
        sendingSince = System.nanoTime();
    }

    final boolean isOverdue() {
        return System.nanoTime() - sendingSince > longestNanos;
    }

    final String problem(String reason) {
        return "table " + table.table().name() + " refused the row: " + reason;
    }

    final PumphouseException failure(Location where, String reason) {
        return new PumphouseException(ErrorCode.ROW_REFUSED, where, problem(reason));
    }

    final void failAtFirst(Batch batch, RowErrors errors) {
        if (!errors.isEmpty()) {
            RowErrors.RowError first = errors.list().get(0);
            throw failure(batch.locate(first.row(), first.column()), first.problem());
        }
    }
}

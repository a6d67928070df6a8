package io.pumphouse.database.sqlite;

import io.pumphouse.api.connection.Table.TableColumn;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.database.Jdbc;
import io.pumphouse.database.StoredTable;
import io.pumphouse.database.Workbench;
import io.pumphouse.database.load.Refusal;
import io.pumphouse.database.load.TableWriter;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Loads a SQLite table by INSERTs of many rows. One that fails stores none, so its rows are then tried singly. */
final class SqliteWriter implements TableWriter {
    private static final int MOST_ROWS = 32;
    private static final int MOST_VALUES = 4096;
    // Either can make a statement skip a row, or keep the rows before the one that failed.
    private static final String HAS_OWN_RULES = "select 1 from sqlite_schema where tbl_name = ? collate nocase"
            + " and (type <> 'table' and type <> 'index' or sql like '%conflict%' or sql like 'create virtual%')";

    private final Workbench bench;
    private final StoredTable table;
    private final List<TableColumn> columns;
    private final SqliteColumn[] stored;
    private final Map<Integer, PreparedStatement> insertsByRows = new HashMap<>();
    private int rowsAtOnce;
    private int written;

    SqliteWriter(Workbench bench, StoredTable table, List<TableColumn> columns) {
        this.bench = bench;
        this.table = table;
        this.columns = columns;
        stored = columns.stream()
                .map(column ->
                        new SqliteColumn(column.name(), table.nativeType(column).name()))
                .toArray(SqliteColumn[]::new);
    }

    @Override
    public void screen(Batch batch, RowErrors errors) {
        for (int column = 0; column < stored.length; column++) {
            stored[column].screen(batch.vector(column), errors);
        }
    }

    @Override
    public void write(Batch batch) throws SQLException {
        Vector[] vectors = new Vector[stored.length];
        Arrays.setAll(vectors, column -> stored[column].prepare(batch.vector(column)));
        int many = batch.size() < MOST_ROWS ? 1 : rowsAtOnce();
        int row = 0;
        while (many > 1 && row + many <= batch.size() && tryMany(vectors, row, many)) {
            row += many;
        }
        for (; row < batch.size(); row++) {
            insertOne(vectors, row);
        }
        written += batch.size();
    }

    private int rowsAtOnce() throws SQLException {
        if (rowsAtOnce == 0) {
            boolean isPlain = Jdbc.text(
                            bench.connection(), HAS_OWN_RULES, table.name().name())
                    .isEmpty();
            rowsAtOnce = isPlain ? Math.max(1, Math.min(MOST_ROWS, MOST_VALUES / stored.length)) : 1;
        }
        return rowsAtOnce;
    }

    private boolean tryMany(Vector[] vectors, int from, int rows) throws SQLException {
        try {
            insert(vectors, from, rows);
            return true;
        } catch (SQLException e) {
            if (!bench.dialect().isAboutRow(e)) {
                throw e;
            }
            return false;
        }
    }

    private void insertOne(Vector[] vectors, int row) throws SQLException {
        int count;
        try {
            count = insert(vectors, row, 1);
        } catch (SQLException e) {
            String reason = bench.dialect().reason(e);
            throw bench.dialect().isAboutRow(e) ? new Refusal(written + row, columnIn(reason), reason) : e;
        }
        if (count == 0 && !table.isView()) {
            throw new Refusal(written + row, null, "a trigger or an ON CONFLICT IGNORE clause skipped it");
        }
    }

    private int insert(Vector[] vectors, int from, int rows) throws SQLException {
        PreparedStatement insert = insertsByRows.get(rows);
        if (insert == null) {
            String values = "(?" + ", ?".repeat(stored.length - 1) + ")";
            String sql =
                    bench.dialect().insertion(table, columns, "values " + values + (", " + values).repeat(rows - 1));
            insert = bench.prepare(sql, List.of());
            insertsByRows.put(rows, insert);
        }
        int index = 1;
        for (int row = from; row < from + rows; row++) {
            for (int column = 0; column < stored.length; column++) {
                stored[column].bind(insert, index++, vectors[column], row, bench.dialect());
            }
        }
        try {
            return insert.executeUpdate();
        } catch (SQLException e) {
            // The driver has finalized it after some failures.
            insertsByRows.remove(rows);
            insert.close();
            throw e;
        }
    }

    private @Nullable String columnIn(String reason) {
        for (TableColumn column : columns) {
            if (reason.endsWith(": " + table.name().name() + "." + column.name())) {
                return column.name();
            }
        }
        return null;
    }

    @Override
    public List<Refusal> flush() {
        written = 0;
        return List.of();
    }

    @Override
    public void abandon() {
        written = 0;
    }

    @Override
    public void close() throws SQLException {
        for (PreparedStatement insert : insertsByRows.values()) {
            insert.close();
        }
    }
}

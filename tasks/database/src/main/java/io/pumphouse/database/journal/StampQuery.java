package io.pumphouse.database.journal;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.Journal;
import io.pumphouse.api.connection.StampedRows;
import io.pumphouse.database.StoredTable;
import io.pumphouse.database.Workbench;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Sums up a table's rows by their stamp, in the columns that its latest stamped load used. */
public record StampQuery(Workbench bench, StoredTable table, Journal.Stamp stamp) {
    public static StampQuery of(Workbench bench, StoredTable table) throws SQLException {
        LoadRecords records = new LoadRecords(bench);
        Optional<Journal.Stamp> stamp = records.sql().find(LoadRecords.NAME).isEmpty()
                ? Optional.empty()
                : records.latestStamp(records.identify(table));
        return new StampQuery(
                bench,
                table,
                stamp.orElseThrow(() -> new PumphouseException(
                        ErrorCode.MISSING_COLUMN,
                        null,
                        "no load has stamped table " + table.name()
                                + ", so its rows do not say where they came from; add 'stamp: true' to its 'write'")));
    }

    public String sql(String condition) {
        String groups = quote(stamp.run()) + (stamp.file() == null ? "" : ", " + quote(stamp.file()));
        String rows = stamp.row() == null ? "" : ", min(" + quote(stamp.row()) + "), max(" + quote(stamp.row()) + ")";
        return "select count(*), " + groups + rows + " from " + table.sql()
                + (condition.isBlank() ? "" : " where (" + condition + "\n)") + " group by " + groups + " order by "
                + groups;
    }

    public List<StampedRows> read(PreparedStatement query) throws SQLException {
        List<StampedRows> groups = new ArrayList<>();
        try (ResultSet row = query.executeQuery()) {
            while (row.next()) {
                int column = 1;
                long rows = row.getLong(column++);
                String run = row.getString(column++);
                String file = stamp.file() == null ? null : row.getString(column++);
                String first = stamp.row() == null ? null : row.getString(column++);
                groups.add(new StampedRows(run, file, rows, first, stamp.row() == null ? null : row.getString(column)));
            }
        }
        return groups;
    }

    private String quote(String column) {
        return bench.dialect().quote(column);
    }
}

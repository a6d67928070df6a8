package io.pumphouse.database;

import io.pumphouse.api.connection.Table;
import io.pumphouse.api.connection.Table.TableColumn;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.database.StoredTable.NativeType;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** One transaction's connection, with the means to run Pumphouse's own statements on it. */
public final class Workbench {
    private final Dialect dialect;
    private final Lease lease;

    Workbench(Dialect dialect, Lease lease) {
        this.dialect = dialect;
        this.lease = lease;
    }

    public Dialect dialect() {
        return dialect;
    }

    public Lease lease() {
        return lease;
    }

    public Connection connection() {
        return lease.connection();
    }

    public PreparedStatement prepare(String sql, List<Value> values) throws SQLException {
        return Jdbc.prepare(connection(), dialect, sql, values);
    }

    /** Returns how many rows the statement changed. */
    public long update(String sql) throws SQLException {
        try (PreparedStatement statement = prepare(sql, List.of())) {
            // A plan that the server kept would suit the staging table only as it once was.
            statement.setPoolable(false);
            return statement.executeUpdate();
        }
    }

    public long count(String from) throws SQLException {
        try (PreparedStatement statement = prepare("select count(*) from " + from, List.of());
                ResultSet result = statement.executeQuery()) {
            result.next();
            return result.getLong(1);
        }
    }

    /** Keeps rivals that create, replace or upsert a table of this name waiting until the transaction ends. */
    public void exclude(TableName table) throws SQLException {
        dialect.exclude(lease, table.name().toLowerCase(Locale.ROOT));
    }

    public List<String> quoted(List<TableColumn> columns) {
        return columns.stream().map(column -> dialect.quote(column.name())).toList();
    }

    /** The columns as SQL lists them, each after {@code prefix}. */
    public String list(String prefix, List<TableColumn> columns) {
        return prefix + String.join(", " + prefix, quoted(columns));
    }

    /** A staging table with these columns, as near as the database has them. */
    public StoredTable stage(Schema columns) throws SQLException {
        StringJoiner definition = new StringJoiner(", ", "(", ")");
        for (Column column : columns.columns()) {
            definition.add(dialect.quote(column.name()) + " " + dialect.typeName(column.type()));
        }
        return dialect.describeStaging(connection(), dialect.createStaging(lease, definition.toString()));
    }

    /** A staging table with the types and collations of these columns but not their constraints, and then a long. */
    public StoredTable stageLike(StoredTable table, List<TableColumn> columns, String extra) throws SQLException {
        // The outer join sheds NOT NULL and identities, where a database would copy them.
        TableName name = dialect.createStagingAs(
                lease,
                "select " + list("t.", columns) + ", " + Long.MAX_VALUE + " as " + dialect.quote(extra),
                "from " + table.sql() + " d left join " + table.sql() + " t on 1 = 0 where 1 = 0");
        StoredTable.Builder staging = new StoredTable.Builder(dialect, name);
        for (TableColumn column : columns) {
            staging.add(column.name(), column.type(), table.nativeType(column), true, Table.Fill.NONE);
        }
        NativeType type = new NativeType(dialect.typeName(DataType.LONG), -1);
        return staging.add(extra, DataType.LONG, type, true, Table.Fill.NONE).build(false);
    }
}

package io.pumphouse.database.sqlite;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.Table;
import io.pumphouse.api.connection.TableListing;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Name;
import io.pumphouse.database.Dialect;
import io.pumphouse.database.Jdbc;
import io.pumphouse.database.Lease;
import io.pumphouse.database.Rows;
import io.pumphouse.database.SqlScanner;
import io.pumphouse.database.SqlStatement;
import io.pumphouse.database.StoredTable;
import io.pumphouse.database.StoredTable.NativeType;
import io.pumphouse.database.TableName;
import io.pumphouse.database.TableWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

final class SqliteDialect implements Dialect {
    private static final long BUSY_MILLIS = 600_000;
    private static final String COLUMNS = """
            select c.name, c.type, c."notnull", c.hidden > 1, t.type = 'view', c.dflt_value is not null
              or (c.pk = 1 and upper(c.type) = 'INTEGER' and not t.wr and max(c.pk) over () = 1)
            from pragma_table_list(?1) t, pragma_table_xinfo(?1, t.schema) c
            where t.schema = coalesce(?2, 'main') and c.hidden <> 1 order by c.cid""";

    private final Path file;
    private final String options;
    // SQLite's own wait for its one writer sleeps and polls, is unfair, and cannot be interrupted.
    private final Semaphore writer = new Semaphore(1, true);

    SqliteDialect(Path file, String options) {
        this.file = file;
        this.options = options;
    }

    @Override
    public String product() {
        return "SQLite";
    }

    @Override
    public SqlScanner.Syntax syntax() {
        return SqlScanner.Syntax.SQLITE;
    }

    // Synchronized because two connections that switch a new file to WAL at once fail without waiting.
    @Override
    public synchronized Connection connect() throws SQLException {
        Path folder = requireNonNullElse(file.getParent(), file);
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        } catch (IOException e) {
            throw new SQLiteException("cannot make the folder " + folder, SQLiteErrorCode.SQLITE_CANTOPEN);
        }
        Properties pragmas = new Properties();
        pragmas.putAll(Map.of(
                "journal_mode", "WAL",
                "synchronous", "FULL",
                "foreign_keys", "true",
                "busy_timeout", Long.toString(BUSY_MILLIS),
                "jdbc.get_generated_keys", "false"));
        // The driver would let these win over the URL's.
        pragmas.keySet().removeIf(pragma -> options.contains(pragma + "="));
        return JDBC.createConnection(JDBC.PREFIX + file + options, pragmas);
    }

    @Override
    public void requireExisting() {
        if (!Files.exists(file)) {
            throw new PumphouseException(
                    ErrorCode.LOGIN_REFUSED,
                    Location.named(file.toString()),
                    "there is no such database file; check the connection's url, or create a table to make the file");
        }
    }

    @Override
    public void begin(Connection connection, Access access) throws SQLException {
        if (access == Access.ALONE) {
            return;
        }
        if (access == Access.READ) {
            Jdbc.execute(connection, "pragma query_only = on");
            start(connection, "begin");
            return;
        }
        awaitTurn();
        try {
            // Otherwise a write that follows a read fails at once if another has written in between.
            start(connection, "begin immediate");
        } catch (SQLException e) {
            writer.release();
            throw e;
        }
    }

    private void awaitTurn() throws SQLException {
        try {
            if (!writer.tryAcquire(BUSY_MILLIS, TimeUnit.MILLISECONDS)) {
                throw new SQLiteException("another load has held the database too long", SQLiteErrorCode.SQLITE_BUSY);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SQLException("interrupted while waiting for another load", e);
        }
    }

    // The driver's own commit and rollback begin the next transaction, which would hold the lock while idle.
    private static void start(Connection connection, String begin) throws SQLException {
        ((SQLiteConnection) connection).getConnectionConfig().setAutoCommit(false);
        Jdbc.execute(connection, begin);
    }

    private static void stop(Connection connection, String end) throws SQLException {
        Jdbc.execute(connection, end);
        ((SQLiteConnection) connection).getConnectionConfig().setAutoCommit(true);
    }

    @Override
    public void end(Connection connection, Access access) throws SQLException {
        try {
            if (!connection.getAutoCommit()) {
                stop(connection, "rollback");
            }
            if (access == Access.READ) {
                Jdbc.execute(connection, "pragma query_only = off");
            }
        } finally {
            if (access == Access.WRITE) {
                writer.release();
            }
        }
    }

    @Override
    public void commit(Connection connection) throws SQLException {
        stop(connection, "commit");
    }

    @Override
    public void commitWith(Connection connection, String sql, List<Value> values, boolean altered) throws SQLException {
        Jdbc.execute(connection, this, sql, values);
        commit(connection);
    }

    @Override
    public boolean runsAlone(SqlStatement statement) {
        // A query need not wait for the writer.
        return !SqlStatement.CHANGES.contains(statement.verb());
    }

    @Override
    public void exclude(Connection connection, String name) {
        // A writing transaction already excludes every other.
    }

    @Override
    public ErrorCode classify(SQLException failure) {
        return switch (SQLiteErrorCode.getErrorCode(failure.getErrorCode() & 0xFF)) {
            case SQLITE_BUSY, SQLITE_FULL, SQLITE_IOERR, SQLITE_NOMEM, SQLITE_PROTOCOL -> ErrorCode.UNAVAILABLE;
            case SQLITE_CANTOPEN, SQLITE_NOTADB, SQLITE_PERM -> ErrorCode.LOGIN_REFUSED;
            case SQLITE_CONSTRAINT, SQLITE_MISMATCH, SQLITE_TOOBIG -> ErrorCode.ROW_REFUSED;
            default -> ErrorCode.SQL_FAILED;
        };
    }

    @Override
    public String reason(SQLException failure) {
        // The driver writes "[CODE] a general account (SQLite's own words)".
        String reason = String.valueOf(failure.getMessage()).replaceFirst("(?s)^\\[SQLITE_\\w+] .*? \\((.*)\\)$", "$1");
        return isMissingTable(failure) || classify(failure) == ErrorCode.LOGIN_REFUSED
                ? reason + " (" + file + ")"
                : reason;
    }

    @Override
    public boolean isMissingTable(SQLException failure) {
        return String.valueOf(failure.getMessage()).contains("no such table");
    }

    @Override
    public void bind(PreparedStatement statement, int index, Value value) throws SQLException {
        Object boxed = value.boxed();
        boolean isNative = switch (value.type().kind()) {
            case BOOLEAN, INT, LONG, DOUBLE, BINARY -> true;
            case STRING, CELL, DECIMAL, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, UUID -> false;
        };
        statement.setObject(index, isNative ? boxed : value.text());
    }

    @Override
    public String typeName(DataType type) {
        return SqliteTypes.nameOf(type);
    }

    @Override
    public String now() {
        return "strftime('%Y-%m-%dT%H:%M:%fZ')";
    }

    @Override
    public String newIdentifier(String name) {
        return name;
    }

    @Override
    public List<TableListing> listing(Connection connection) throws SQLException {
        return Jdbc.listing(connection, """
                select null, name, type = 'view' from pragma_table_list
                where schema = 'main' and type <> 'shadow' and name not glob 'sqlite_*'""");
    }

    @Override
    public List<TableName> tables(Connection connection, boolean everySchema) throws SQLException {
        return TableName.list(
                connection,
                "select " + (everySchema ? "'main'" : "null") + ", name from sqlite_schema"
                        + " where type in ('table', 'view') order by name");
    }

    @Override
    public Optional<StoredTable> lockTable(Connection connection, Name table) throws SQLException {
        TableName name = TableName.find(table, this, connection).orElse(null);
        return name == null ? Optional.empty() : Optional.of(describe(connection, name));
    }

    @Override
    public StoredTable createStaging(Connection connection, String name, String columns) throws SQLException {
        Jdbc.execute(connection, "create temporary table " + name + " " + columns);
        return describe(connection, new TableName("temp", name));
    }

    private StoredTable describe(Connection connection, TableName name) throws SQLException {
        List<Table.TableColumn> columns = new ArrayList<>();
        List<NativeType> types = new ArrayList<>();
        boolean isView = false;
        List<Value> names = List.of(Value.of(name.name()), Value.of(name.schema()));
        try (PreparedStatement statement = Jdbc.prepare(connection, this, COLUMNS, names);
                ResultSet row = statement.executeQuery()) {
            while (row.next()) {
                String declared = row.getString(2);
                Table.Fill given = row.getBoolean(6) ? Table.Fill.DEFAULT : Table.Fill.NONE;
                Table.Fill fill = row.getBoolean(4) ? Table.Fill.COMPUTED : given;
                columns.add(new Table.TableColumn(
                        row.getString(1), SqliteTypes.typeOf(declared), !row.getBoolean(3), fill));
                types.add(new NativeType(declared, -1));
                isView = row.getBoolean(5);
            }
        }
        return new StoredTable(name, new Table(name.toString(), List.copyOf(columns)), types, isView);
    }

    @Override
    public TableWriter writer(Lease lease, StoredTable table, List<Table.TableColumn> columns) throws SQLException {
        return new SqliteWriter(lease.connection(), this, table, columns);
    }

    @Override
    public Schema schemaOf(PreparedStatement query) throws SQLException {
        return SqliteTypes.schemaOf(query);
    }

    @Override
    public Rows rows(PreparedStatement statement, ResultSet result, Origin origin) throws SQLException {
        return new SqliteRows(statement, result, origin);
    }

    @Override
    public void cancel(Connection connection) throws SQLException {
        ((SQLiteConnection) connection).getDatabase().interrupt();
    }

    @Override
    public List<TableName> cascadingFrom(Connection connection, TableName table) throws SQLException {
        return TableName.list(connection, """
                select null, t.name from sqlite_schema t, pragma_foreign_key_list(t.name) k
                where t.type = 'table' and k."table" = ?1 collate nocase and t.name <> ?1
                  and k.on_delete in ('CASCADE', 'SET NULL', 'SET DEFAULT')""", table.name());
    }
}

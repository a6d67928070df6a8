package io.pumphouse.database;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.DatabaseSession;
import io.pumphouse.api.connection.RowStatement;
import io.pumphouse.api.connection.SqlRunner;
import io.pumphouse.api.connection.Table;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Name;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The work of one transaction. Callers take turns on its connection, and once any has failed it cannot commit. */
final class JdbcSession implements DatabaseSession {
    private final Pool pool;
    private final Dialect dialect;
    private final Lease lease;
    private final Patrol<JdbcSession> heartbeat;
    private final ReentrantLock turn = new ReentrantLock();
    private final IdentityHashMap<Table, StoredTable> tables = new IdentityHashMap<>();
    private final List<TableWriter> unfinished = new ArrayList<>();
    private final List<TableName> staging = new ArrayList<>();
    private int stagingCount;
    private @Nullable TableWriter writing;
    private @Nullable PumphouseException failure;
    private boolean usedSinceBeat;
    private boolean closed;

    JdbcSession(Pool pool, Lease lease, Patrol<JdbcSession> heartbeat) {
        this.pool = pool;
        this.dialect = pool.dialect();
        this.lease = lease;
        this.heartbeat = heartbeat;
        heartbeat.add(this);
    }

    @Override
    public SqlRunner sql() {
        SqlConnection.Lender lender = new SqlConnection.Lender() {
            @Override
            public <T> T lend(Function<Lease, T> work) {
                return inTurn(null, connection -> work.apply(lease));
            }
        };
        return new SqlConnection(pool, lender, true);
    }

    @Override
    public BitSet executeEach(List<RowStatement> statements, RowErrors refusals) {
        return inTurn(null, connection -> {
            try (SqlPerRow rows = new SqlPerRow(pool, lease, statements)) {
                return rows.run(refusals);
            }
        });
    }

    @Override
    public Optional<Table> findTable(Name table) {
        return inTurn(null, connection -> find(connection, table));
    }

    @Override
    public Table table(Name table) {
        return findTable(table)
                .orElseThrow(() -> inTurn(null, connection -> TableName.unknown(table, pool, connection)));
    }

    @Override
    public Table createTable(Name table, Schema columns) {
        TableName name = TableName.parse(table, dialect::newIdentifier);
        StringJoiner definition = new StringJoiner(", ", "create table " + name.sql() + " (", ")");
        for (Column column : columns.columns()) {
            definition.add(
                    TableName.quote(dialect.newIdentifier(column.name())) + " " + dialect.typeName(column.type()));
        }
        // Only for its check of the length, which holds for a quoted name too.
        dialect.newIdentifier(name.name());
        return inTurn(null, connection -> {
            dialect.exclude(connection, name.name().toLowerCase(Locale.ROOT));
            Optional<Table> rival = find(connection, table);
            if (rival.isPresent()) {
                return rival.get();
            }
            Jdbc.execute(connection, definition.toString());
            return find(connection, new Name(name.sql(), table.location())).orElseThrow();
        });
    }

    @Override
    public Table createStaging(Schema columns) {
        StringJoiner definition = new StringJoiner(", ", "(", ")");
        for (Column column : columns.columns()) {
            definition.add(dialect.quote(column.name()) + " " + dialect.typeName(column.type()));
        }
        return inTurn(null, connection -> {
            StoredTable made =
                    dialect.createStaging(connection, "pumphouse_stage_" + ++stagingCount, definition.toString());
            tables.put(made.table(), made);
            staging.add(made.name());
            return made.table();
        });
    }

    @Override
    public void dropTable(Table table) {
        run(null, connection -> {
            Jdbc.execute(connection, "drop table " + stored(table).name().sql());
            staging.remove(stored(table).name());
        });
    }

    @Override
    public String sqlName(Table table) {
        return inTurn(null, connection -> stored(table).name().sql());
    }

    @Override
    public void deleteAll(Table table) {
        run(null, connection -> {
            TableName name = stored(table).name();
            dialect.exclude(connection, name.name().toLowerCase(Locale.ROOT));
            for (TableName dependent : dialect.cascadingFrom(connection, name)) {
                if (dependent.hasRows(connection)) {
                    throw new PumphouseException(
                            ErrorCode.BAD_SETTING,
                            null,
                            "replacing table " + name + " would also delete or alter rows of " + dependent
                                    + ", through its foreign key; if that is meant, empty " + dependent
                                    + " first with a 'sql' step");
                }
            }
            // Not TRUNCATE, which blocks readers and shows older snapshots an empty table.
            Jdbc.execute(connection, "delete from " + name.sql());
        });
    }

    @Override
    public RowWriter append(Table table, List<Table.TableColumn> columns) {
        if (columns.isEmpty()) {
            throw new PumphouseException(
                    ErrorCode.MISSING_COLUMN,
                    null,
                    "no column has a place in table " + table.name() + "; check the names");
        }
        return inTurn(null, connection -> {
            TableWriter writer = dialect.writer(lease, stored(table), columns);
            unfinished.add(writer);
            return new Appender(writer);
        });
    }

    void commitWith(String sql, List<Value> values) {
        run(null, connection -> {
            if (!unfinished.isEmpty()) {
                throw new IllegalStateException("a writer was not finished");
            }
            for (TableName table : staging) {
                Jdbc.execute(connection, "drop table if exists " + table.sql());
            }
            dialect.commitWith(connection, sql, values, lease.isDiscarded());
        });
        close();
    }

    void close() {
        turn.lock();
        try {
            if (!closed) {
                closed = true;
                heartbeat.remove(this);
                unfinished.forEach(this::abandon);
                lease.close();
            }
        } finally {
            turn.unlock();
        }
    }

    void keepAlive() {
        if (!turn.tryLock()) {
            return;
        }
        try {
            // A writer may be busy and yet have sent nothing, so only a turn of another kind counts as use.
            if (!closed && failure == null && !usedSinceBeat) {
                run(null, connection -> Jdbc.execute(connection, "select 1"));
            }
            usedSinceBeat = false;
        } catch (PumphouseException e) {
            failure = e;
        } finally {
            turn.unlock();
        }
    }

    private Optional<Table> find(Connection connection, Name table) throws SQLException {
        Optional<StoredTable> found = dialect.lockTable(connection, table);
        found.ifPresent(stored -> tables.put(stored.table(), stored));
        return found.map(StoredTable::table);
    }

    private StoredTable stored(Table table) {
        return requireNonNull(tables.get(table), "the table was not found in this transaction");
    }

    private void abandon(TableWriter writer) {
        try {
            writer.close();
        } catch (SQLException e) {
            lease.discard();
        }
    }

    private interface Action {
        void run(Connection connection) throws SQLException;
    }

    private void run(@Nullable TableWriter writer, Action action) {
        inTurn(writer, connection -> {
            action.run(connection);
            return true;
        });
    }

    /** Gives the connection to {@code writer}, or to a plain statement if that is null. */
    @SuppressWarnings("ReferenceEquality")
    private <T> T inTurn(@Nullable TableWriter writer, JdbcDatabase.Work<T> work) {
        turn.lock();
        try {
            if (failure != null) {
                throw failure;
            }
            if (closed) {
                throw new IllegalStateException("the transaction has ended");
            }
            if (writing != null && writing != writer) {
                writing.flush();
            }
            writing = writer;
            usedSinceBeat = writer == null;
            return work.run(lease.connection());
        } catch (SQLException | RuntimeException e) {
            failure = e instanceof SQLException cause ? pool.failure(cause, null) : PumphouseException.of(e);
            throw failure;
        } finally {
            turn.unlock();
        }
    }

    private final class Appender implements RowWriter {
        private final TableWriter writer;

        Appender(TableWriter writer) {
            this.writer = writer;
        }

        @Override
        public void write(Batch batch) {
            run(writer, connection -> writer.write(batch));
        }

        @Override
        public void finish() {
            run(null, connection -> {
                writer.close();
                unfinished.remove(writer);
            });
        }

        @Override
        public void close() {
            turn.lock();
            try {
                if (!closed && failure == null && unfinished.contains(writer)) {
                    // Some of its rows may be stored and some not. The transaction's close does the cleaning.
                    failure = new PumphouseException(ErrorCode.INTERRUPTED, null, "a load was stopped before its end");
                }
            } finally {
                turn.unlock();
            }
        }
    }
}

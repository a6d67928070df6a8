package io.pumphouse.database;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.DatabaseSession;
import io.pumphouse.api.connection.LoadOptions;
import io.pumphouse.api.connection.Queries;
import io.pumphouse.api.connection.RowStatement;
import io.pumphouse.api.connection.SqlRunner;
import io.pumphouse.api.connection.Table;
import io.pumphouse.api.connection.Table.TableColumn;
import io.pumphouse.api.connection.TableLoad;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Name;
import io.pumphouse.database.load.Load;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The work of one transaction. Callers take turns on its connection, and once any has failed it cannot commit. */
final class JdbcSession implements DatabaseSession {
    private final Pool pool;
    private final Dialect dialect;
    private final Lease lease;
    private final Workbench bench;
    private final TableChanges changes;
    private final Patrol<JdbcSession> heartbeat;
    private final ReentrantLock turn = new ReentrantLock();
    private final IdentityHashMap<Table, StoredTable> tables = new IdentityHashMap<>();
    private final List<Load> unfinished = new ArrayList<>();
    private final List<TableName> staging = new ArrayList<>();

    private @Nullable Load writing;
    private @Nullable PumphouseException failure;
    private boolean usedSinceBeat;
    private boolean closed;

    JdbcSession(Pool pool, Lease lease, Patrol<JdbcSession> heartbeat) {
        this.pool = pool;
        this.dialect = pool.dialect();
        this.lease = lease;
        this.bench = new Workbench(dialect, lease);
        this.changes = new TableChanges(bench);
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
    public Queries queries() {
        return new JdbcQueries(pool) {
            @Override
            <T> T ask(JdbcDatabase.Work<T> question) {
                return inTurn(null, question);
            }

            @Override
            RowReader open(Location where, Query query) {
                return inTurn(null, connection -> {
                    try (Rows rows = query.run(lease)) {
                        rows.rereadBy(() -> open(where, query));
                        return new HeldRows(new ResultReader(pool, rows, where, null), where);
                    } catch (SQLException e) {
                        throw pool.failure(e, where);
                    }
                });
            }
        };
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
        return inTurn(null, connection -> dialect.lockTable(connection, table).map(this::remember));
    }

    @Override
    public Table table(Name table) {
        return findTable(table)
                .orElseThrow(() -> inTurn(null, connection -> TableName.unknown(table, pool, connection)));
    }

    @Override
    public Table createTable(Name table, Schema columns, List<String> key) {
        return inTurn(null, connection -> remember(changes.create(table, columns, key)));
    }

    @Override
    public Table addColumns(Table table, Schema columns) {
        return inTurn(null, connection -> remember(changes.addColumns(stored(table), columns)));
    }

    @Override
    public void lockTable(Name table) {
        run(null, connection -> {
            bench.exclude(TableName.parse(table));
            Optional<TableName> found = TableName.find(table, dialect, connection);
            dialect.lockOut(connection, found.map(dialect::nameOf).orElse(null));
        });
    }

    @Override
    public Table createStaging(Schema columns) {
        return inTurn(null, connection -> {
            StoredTable made = bench.stage(columns);
            staging.add(made.name());
            return remember(made);
        });
    }

    @Override
    public void dropTable(Table table) {
        run(null, connection -> {
            // A staging table goes when the transaction ends.
            if (!staging.contains(stored(table).name())) {
                dialect.define(connection, "drop table " + stored(table).sql());
            }
        });
    }

    @Override
    public String sqlName(Table table) {
        return inTurn(null, connection -> stored(table).sql());
    }

    @Override
    public void delete(Table table, Map<TableColumn, Value> scope) {
        run(null, connection -> changes.delete(stored(table), scope));
    }

    @Override
    public TableLoad load(Table table, List<TableColumn> columns, LoadOptions options) {
        if (columns.isEmpty()) {
            throw new PumphouseException(
                    ErrorCode.MISSING_COLUMN,
                    null,
                    "no column has a place in table " + table.name() + "; check the names");
        }
        return inTurn(null, connection -> {
            Load writer = Load.open(bench, stored(table), columns, options);
            unfinished.add(writer);
            return new SharedLoad(writer, stored(table), columns);
        });
    }

    /** {@code last} stores the receipt and commits. */
    void commit(Action last) {
        run(null, connection -> {
            if (!unfinished.isEmpty()) {
                throw new IllegalStateException("a writer was not finished");
            }

            last.run(connection);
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
                run(null, dialect::ping);
            }
            usedSinceBeat = false;
        } catch (PumphouseException e) {
            failure = e;
        } finally {
            turn.unlock();
        }
    }

    private Table remember(StoredTable stored) {
        tables.put(stored.table(), stored);
        return stored.table();
    }

    private StoredTable stored(Table table) {
        return requireNonNull(tables.get(table), "the table was not found in this transaction");
    }

    private void abandon(Load writer) {
        try {
            writer.close();
        } catch (SQLException e) {
            lease.discard();
        }
    }

    interface Action {
        void run(Connection connection) throws SQLException;
    }

    private void run(@Nullable Load writer, Action action) {
        inTurn(writer, connection -> {
            action.run(connection);
            return true;
        });
    }

    /** Gives the connection to {@code writer}, or to a plain statement if that is null. */
    @SuppressWarnings("ReferenceEquality")
    private <T> T inTurn(@Nullable Load writer, JdbcDatabase.Work<T> work) {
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

    private final class SharedLoad implements TableLoad {
        private final Load writer;
        private final StoredTable table;
        private final List<TableColumn> columns;

        SharedLoad(Load writer, StoredTable table, List<TableColumn> columns) {
            this.writer = writer;
            this.table = table;
            this.columns = columns;
        }

        @Override
        public List<RowErrors> answers() {
            turn.lock();
            try {
                return writer.answers();
            } finally {
                turn.unlock();
            }
        }

        @Override
        public void write(Batch batch) {
            run(writer, connection -> writer.write(batch));
        }

        @Override
        public void finish() {
            run(null, connection -> {
                writer.finish();
                writer.close();
                unfinished.remove(writer);
                if (StoredTable.hasIdentity(columns)) {
                    dialect.advanceIdentities(connection, table, columns);
                }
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

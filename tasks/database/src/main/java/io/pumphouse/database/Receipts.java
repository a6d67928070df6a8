package io.pumphouse.database;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.connection.DatabaseSession;
import io.pumphouse.api.connection.Receipt;
import io.pumphouse.api.connection.ReceiptKey;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Value;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** The table {@code pumphouse_receipts}. Its layout is a stored format. */
final class Receipts {
    private static final String TABLE = "pumphouse_receipts";
    private static final String KEY = "run_key, step, loop_position, connection_name";
    private static final String SELECT = "select succeeded, outcome from " + TABLE
            + " where run_key = ? and step = ? and loop_position = ? and connection_name = ?";

    private final Pool pool;
    private final Dialect dialect;
    private final String store;
    private final String claim;

    Receipts(Pool pool) {
        this.pool = pool;
        this.dialect = pool.dialect();
        // An upsert even at commit, so that work never commits bare because its own SQL deleted the claim.
        store = "insert into " + TABLE + " as r (" + KEY + ", attempt, succeeded, outcome, recorded_at)"
                + " values (?, ?, ?, ?, ?, ?, ?, " + dialect.now() + ") on conflict (" + KEY + ") do update"
                + " set attempt = excluded.attempt, succeeded = excluded.succeeded, outcome = excluded.outcome,"
                + " recorded_at = excluded.recorded_at";
        claim = store + " where not r.succeeded and r.attempt < excluded.attempt";
    }

    Database.DatabaseTransaction begin(ReceiptKey key, Patrol<JdbcSession> heartbeat) {
        SQLException refusal = null;
        for (boolean created = false; ; created = true) {
            try {
                return claim(key, heartbeat);
            } catch (SQLException e) {
                if (!dialect.isMissingTable(e)) {
                    throw pool.failure(e, null);
                }
                if (created) {
                    throw cannotCreate(requireNonNullElse(refusal, e));
                }
            }
            try {
                create();
            } catch (SQLException e) {
                // A rival may have made it all the same.
                refusal = e;
            }
        }
    }

    private Database.DatabaseTransaction claim(ReceiptKey key, Patrol<JdbcSession> heartbeat) throws SQLException {
        Lease lease = pool.borrow(Dialect.Access.WRITE);
        boolean claimed = false;
        try {
            // The claim goes in before any work, so a rival waits on the primary key instead of loading too.
            List<Value> values = row(key, new Receipt(false, ""));
            claimed = Jdbc.execute(lease.connection(), dialect, claim, values) == 1;
            if (claimed) {
                return new Claimed(key, new JdbcSession(pool, lease, heartbeat));
            }
            try (PreparedStatement select = Jdbc.prepare(lease.connection(), dialect, SELECT, values.subList(0, 4));
                    ResultSet found = select.executeQuery()) {
                // The claim has locked the row, so it is still there.
                found.next();
                return new Settled(new Receipt(found.getBoolean(1), found.getString(2)));
            }
        } finally {
            if (!claimed) {
                lease.close();
            }
        }
    }

    void forget(List<String> runKeys) {
        String delete = "delete from " + TABLE + " where run_key = ? and connection_name = ?";
        try (Lease lease = pool.borrow(Dialect.Access.WRITE)) {
            for (String runKey : runKeys) {
                Jdbc.execute(lease.connection(), dialect, delete, List.of(Value.of(runKey), Value.of(pool.name())));
            }
            dialect.commit(lease.connection());
        } catch (SQLException e) {
            if (!dialect.isMissingTable(e)) {
                throw pool.failure(e, null);
            }
        }
    }

    private List<Value> row(ReceiptKey key, Receipt receipt) {
        return List.of(
                Value.of(key.run()),
                Value.of(key.step()),
                Value.of(key.position()),
                Value.of(pool.name()),
                new Value(DataType.INT, key.attempt()),
                new Value(DataType.BOOLEAN, receipt.succeeded()),
                Value.of(receipt.outcome()));
    }

    private void create() throws SQLException {
        try (Lease lease = pool.borrow(Dialect.Access.WRITE)) {
            dialect.exclude(lease.connection(), TABLE);
            Jdbc.execute(lease.connection(), definition());
            dialect.commit(lease.connection());
        }
    }

    private static String definition() {
        return "create table if not exists " + TABLE + " (run_key text not null, step text not null,"
                + " loop_position text not null, connection_name text not null, attempt int not null,"
                + " succeeded boolean not null, outcome text not null, recorded_at timestamptz not null,"
                + " primary key (" + KEY + "))";
    }

    private PumphouseException cannotCreate(SQLException cause) {
        PumphouseException failure = pool.failure(cause, null);
        if (failure.isTransient()) {
            return failure;
        }
        return new PumphouseException(
                ErrorCode.SQL_FAILED,
                failure.location(),
                "cannot create the table of receipts: " + failure.problem() + "; have its owner run this, and grant"
                        + " select, insert, update and delete on it: " + definition(),
                cause);
    }

    private final class Claimed implements Database.DatabaseTransaction {
        private final ReceiptKey key;
        private final JdbcSession session;

        Claimed(ReceiptKey key, JdbcSession session) {
            this.key = key;
            this.session = session;
        }

        @Override
        public DatabaseSession session() {
            return session;
        }

        @Override
        public Optional<Receipt> earlier() {
            return Optional.empty();
        }

        @Override
        public void commit(Receipt receipt) {
            session.commitWith(store, row(key, receipt));
        }

        @Override
        public void close() {
            session.close();
        }
    }

    /** Holds no connection, and so no lock. */
    private record Settled(Receipt receipt) implements Database.DatabaseTransaction {
        @Override
        public DatabaseSession session() {
            throw new IllegalStateException("the step already has a receipt");
        }

        @Override
        public Optional<Receipt> earlier() {
            return Optional.of(receipt);
        }

        @Override
        public void commit(Receipt another) {
            throw new IllegalStateException("the step already has a receipt");
        }

        @Override
        public void close() {}
    }
}

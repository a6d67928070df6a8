package io.pumphouse.database;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.connection.DatabaseSession;
import io.pumphouse.api.connection.Receipt;
import io.pumphouse.api.connection.ReceiptKey;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Begins transactions under their receipts. */
final class Receipts {

    private final Pool pool;
    private final Dialect dialect;
    private final ReceiptTable table;

    Receipts(Pool pool) {
        this.pool = pool;
        this.dialect = pool.dialect();
        this.table = dialect.receipts();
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
        ReceiptTable.Slot slot = new ReceiptTable.Slot(key, pool.name());
        Lease lease = pool.borrow(Dialect.Access.WRITE);
        boolean claimed = false;
        try {
            // The claim goes in before any work, so a rival waits on the primary key instead of loading too.
            Optional<Receipt> earlier = table.claim(lease.connection(), slot);
            claimed = earlier.isEmpty();
            return claimed
                    ? new Claimed(slot, lease, new JdbcSession(pool, lease, heartbeat))
                    : new Settled(earlier.get());
        } finally {
            if (!claimed) {
                lease.close();
            }
        }
    }

    void forget(List<String> runKeys) {

        try (Lease lease = pool.borrow(Dialect.Access.WRITE)) {
            for (String runKey : runKeys) {
                table.forget(lease.connection(), runKey, pool.name());
            }
            dialect.commit(lease.connection());
        } catch (SQLException e) {
            if (!dialect.isMissingTable(e)) {
                throw pool.failure(e, null);
            }
        }
    }

    private void create() throws SQLException {
        try (Lease lease = pool.borrow(Dialect.Access.WRITE)) {
            table.create(lease);
            dialect.commit(lease.connection());
        }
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
                        + " select, insert, update and delete on it: " + table.definition(),
                cause);
    }

    private final class Claimed implements Database.DatabaseTransaction {
        private final ReceiptTable.Slot slot;
        private final Lease lease;
        private final JdbcSession session;

        Claimed(ReceiptTable.Slot slot, Lease lease, JdbcSession session) {
            this.slot = slot;
            this.lease = lease;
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
            session.commit(connection -> table.commit(connection, slot, receipt, lease.isDiscarded()));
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

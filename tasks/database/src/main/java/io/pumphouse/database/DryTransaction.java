package io.pumphouse.database;

import io.pumphouse.api.Location;
import io.pumphouse.api.connection.Database;
import io.pumphouse.api.connection.DatabaseSession;
import io.pumphouse.api.connection.Receipt;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * A dry run's one transaction in a database, which is never committed. Steps take turns in it, and each that succeeds
 * moves a savepoint on, so later steps see its rows and a failed one takes back only its own.
 */
public final class DryTransaction {
    private final Pool pool;
    private final Dialect dialect;
    private final Patrol<JdbcSession> heartbeat;
    private final Runnable beforeUse;
    private final DryTally tally = new DryTally();
    private final Semaphore stepTurn = new Semaphore(1);
    private @Nullable JdbcSession session;
    private @Nullable Savepoint lastGood;
    private volatile boolean changed;
    private volatile boolean lost;

    DryTransaction(Pool pool, Patrol<JdbcSession> heartbeat, Runnable beforeUse) {
        this.pool = pool;
        this.dialect = pool.dialect();
        this.heartbeat = heartbeat;
        this.beforeUse = beforeUse;
        pool.keepDry();
    }

    public List<TableChange> changes() {
        return tally.changes();
    }

    /** Whether a step has succeeded in it. */
    public boolean hasChanges() {
        return changed;
    }

    Database.DatabaseTransaction beginStep() {
        stepTurn.acquireUninterruptibly();
        return new StepTransaction();
    }

    /** The session to read in, once there is something that only it can see. */
    Optional<JdbcSession> forReading() {
        beforeUse.run();
        return changed ? Optional.of(session()) : Optional.empty();
    }

    synchronized void close() {
        if (session != null) {
            session.close();
            session = null;
            lastGood = null;
        }
    }

    private synchronized JdbcSession session() {
        if (lost) {
            throw DrySql.refusal(
                    Location.named("connection '" + pool.name() + "'"),
                    dialect.product() + " could not take back a failed step without those before it");
        }
        if (session == null) {
            session = new JdbcSession(pool, pool.borrowDry(tally), heartbeat);
            session.turns().run(this::mark);
        }
        return session;
    }

    private void mark(Connection connection) throws SQLException {
        if (dialect.hasSavepoints()) {
            if (lastGood != null) {
                dialect.release(connection, lastGood);
            }
            lastGood = connection.setSavepoint();
        }
    }

    /** A failed read outside any step spoils the transaction too, so this also comes before each step. */
    private synchronized void takeBack() {
        tally.endStep(false);
        Savepoint good = lastGood;
        if (!changed
                || good == null
                || session == null
                || !session.turns().recover(connection -> connection.rollback(good))) {
            lost = changed;
            close();
        }
    }

    private final class StepTransaction implements Database.DatabaseTransaction {
        private boolean used;
        private boolean kept;

        @Override
        public synchronized DatabaseSession session() {
            beforeUse.run();
            if (!used && DryTransaction.this.session().turns().hasFailed()) {
                takeBack();
            }
            used = true;
            return DryTransaction.this.session();
        }

        @Override
        public Optional<Receipt> earlier() {
            return Optional.empty();
        }

        @Override
        public synchronized void commit(Receipt receipt) {
            if (used) {
                DryTransaction.this.session().turns().commit(connection -> {
                    dialect.checkDeferred(connection);
                    mark(connection);
                });
                tally.endStep(true);
                changed = true;
                kept = true;
            }
        }

        @Override
        public synchronized void close() {
            try {
                if (used && !kept) {
                    takeBack();
                }
            } finally {
                stepTurn.release();
            }
        }
    }
}

package io.pumphouse.database;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A borrowed connection. HikariCP cannot see work done through a driver's own API, and would leave it for the next
 * borrower to commit; so closing always rolls back, and a connection in any doubt is dropped.
 */
public final class Lease implements AutoCloseable {
    private final Dialect dialect;
    private final HikariDataSource pool;
    private final Connection pooled;
    private final Connection connection;
    private final Dialect.Access access;
    private final Patrol<Lease> interrupts;
    private final Thread borrower = Thread.currentThread();
    private final Set<String> cleanups = new LinkedHashSet<>();
    private volatile boolean discarded;
    private volatile @Nullable DryTally tally;
    private boolean closed;

    Lease(Dialect dialect, HikariDataSource pool, Connection pooled, Dialect.Access access, Patrol<Lease> interrupts)
            throws SQLException {
        this.interrupts = interrupts;
        this.dialect = dialect;
        this.pool = pool;
        this.pooled = pooled;
        this.access = access;
        try {
            connection = pooled.unwrap(Connection.class);
            dialect.begin(connection, access);
        } catch (SQLException e) {
            pool.evictConnection(pooled);
            throw e;
        }
        interrupts.add(this);
    }

    /** The driver's own connection. */
    public Connection connection() {
        return connection;
    }

    /** Keeps the connection from being lent again. */
    public void discard() {
        discarded = true;
    }

    /** A name for a staging table, which no other connection uses. */
    public String stagingName() {
        return "pumphouse_" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    }

    /** Has a statement run once the transaction has ended, to remove what would outlive it. */
    public void afterwards(String sql) {
        cleanups.add(sql);
    }

    void countIn(DryTally dryTally) {
        tally = dryTally;
    }

    /** Present in a dry run, whose work on this connection is never committed. */
    Optional<DryTally> dry() {
        return Optional.ofNullable(tally);
    }

    boolean isDiscarded() {
        return discarded;
    }

    /** Stops the running statement if the borrower has been interrupted, which a driver's blocking call does not notice. */
    synchronized void cancelIfInterrupted() {
        if (!closed && borrower.isInterrupted()) {
            // The request may reach the server late, and must not strike the next borrower.
            discarded = true;
            try {
                dialect.cancel(connection);
            } catch (SQLException broken) {
                // Its statement then fails by itself.
            }
        }
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        interrupts.remove(this);
        try {
            dialect.end(connection, access);
            for (String cleanup : cleanups) {
                Jdbc.executeUnprepared(connection, cleanup);
            }
            if (discarded) {
                pool.evictConnection(pooled);
            } else {
                pooled.close();
            }
        } catch (SQLException e) {
            // Dropping the connection rolls back too. What broke it has probably broken the idle ones.
            if (!pool.isClosed()) {
                pool.evictConnection(pooled);
                pool.getHikariPoolMXBean().softEvictConnections();
            }
        }
    }
}

package io.pumphouse.database;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * A borrowed connection. HikariCP cannot see work done through a driver's own API, and would leave it for the next
 * borrower to commit; so closing always rolls back, and a connection in any doubt is dropped.
 */
final class Lease implements AutoCloseable {
    private final Dialect dialect;
    private final HikariDataSource pool;
    private final Connection pooled;
    private final Connection connection;
    private final Dialect.Access access;
    private boolean discarded;
    private boolean closed;

    Lease(Dialect dialect, HikariDataSource pool, Connection pooled, Dialect.Access access) throws SQLException {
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
    }

    /** The driver's own connection. */
    Connection connection() {
        return connection;
    }

    /** Keeps the connection from being lent again. */
    void discard() {
        discarded = true;
    }

    boolean isDiscarded() {
        return discarded;
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            dialect.end(connection, access);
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

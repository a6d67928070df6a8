package io.pumphouse.database;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.TableLoad;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.database.load.Load;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Shares one transaction's connection among threads and loads. Once any of them has failed, nothing more is done. */
final class Turns {
    interface Action {
        void run(Connection connection) throws SQLException;
    }

    private final Pool pool;
    private final Lease lease;
    private final ReentrantLock turn = new ReentrantLock();
    private final List<Load> unfinished = new ArrayList<>();
    private @Nullable Load writing;
    private @Nullable PumphouseException failure;
    private boolean usedSinceBeat;
    private boolean closed;

    Turns(Pool pool, Lease lease) {
        this.pool = pool;
        this.lease = lease;
    }

    <T> T call(JdbcDatabase.Work<T> work) {
        return inTurn(null, work);
    }

    void run(Action action) {
        run(null, action);
    }

    /** Call it in a turn. {@code afterwards} runs when the load has finished. */
    TableLoad share(Load load, Action afterwards) {
        unfinished.add(load);
        return new SharedLoad(load, afterwards);
    }

    /** {@code last} stores the receipt and commits. */
    void commit(Action last) {
        run(connection -> {
            if (!unfinished.isEmpty()) {
                throw new IllegalStateException("a writer was not finished");
            }
            last.run(connection);
        });
    }

    boolean hasFailed() {
        turn.lock();
        try {
            return failure != null;
        } finally {
            turn.unlock();
        }
    }

    /** Drops the unfinished loads, and forgets any failure. False if {@code rollback} fails. */
    boolean recover(Action rollback) {
        turn.lock();
        try {
            unfinished.forEach(this::abandon);
            unfinished.clear();
            writing = null;
            rollback.run(lease.connection());
            failure = null;
            return true;
        } catch (SQLException e) {
            return false;
        } finally {
            turn.unlock();
        }
    }

    void close() {
        turn.lock();
        try {
            if (!closed) {
                closed = true;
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
                run(pool.dialect()::ping);
            }
            usedSinceBeat = false;
        } catch (PumphouseException e) {
            failure = e;
        } finally {
            turn.unlock();
        }
    }

    private void abandon(Load writer) {
        try {
            writer.close();
        } catch (SQLException e) {
            lease.discard();
        }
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
        private final Action afterwards;

        SharedLoad(Load writer, Action afterwards) {
            this.writer = writer;
            this.afterwards = afterwards;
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
        public void flush() {
            run(writer, connection -> writer.flush());
        }

        @Override
        public void finish() {
            run(null, connection -> {
                writer.finish();
                writer.close();
                unfinished.remove(writer);
                afterwards.run(connection);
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

package io.pumphouse.database;

import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Lets the writers of a database in this process's own file take turns, fairly and interruptibly. */
public final class WriterTurn {
    public static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

    private final Semaphore turn = new Semaphore(1, true);

    public void take() throws SQLException {
        try {
            if (!turn.tryAcquire(LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new TimedOut();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SQLException("interrupted while waiting for another load", e);
        }
    }

    public void release() {
        turn.release();
    }

    static final class TimedOut extends SQLException {
        private static final long serialVersionUID = 1L;

        TimedOut() {
            super("another load has held the database too long");
        }
    }
}

package io.pumphouse.database.load;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LoadOptions;
import io.pumphouse.api.connection.Table.TableColumn;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.database.Dialect;
import io.pumphouse.database.StoredTable;
import io.pumphouse.database.Workbench;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A load that leaves out the rows that the database refuses. It sends a window of rows under a savepoint, and holds
 * them until they are stored. After a refusal it goes back and sends the others again.
 *
 * <p>The window narrows at a refusal and widens without one. So little is sent twice, and a clean load takes few
 * savepoints, of which many would slow PostgreSQL's other sessions.
 */
final class IsolatingLoad extends Load {
    private static final int FIRST_WINDOW = 4 * Batch.TARGET_ROWS;
    private static final int NARROWEST_WINDOW = 16;
    private static final int WIDEST_WINDOW = 1 << 17;
    private static final int MOST_HELD_BYTES = 16 << 20;

    private final List<TableColumn> columns;
    private final Dialect dialect;
    private final Connection connection;

    private final int widestWindow;
    private final HeldBatches held = new HeldBatches();
    private final List<RowErrors> answers = new ArrayList<>();
    private @Nullable Savepoint savepoint;
    private int window;
    // Rows before the first of these are answered for; those between the two are with the writer.
    private int settled;
    private int sent;
    private boolean hasSearched;
    private long refusalsLeft;

    IsolatingLoad(
            TableWriter writer, StoredTable table, List<TableColumn> columns, Workbench bench, LoadOptions options) {
        super(writer, table, bench.dialect());
        this.columns = columns;
        dialect = bench.dialect();
        connection = bench.connection();
        refusalsLeft = options.mostRefused();
        widestWindow = options.batchSize() > 0 ? options.batchSize() : WIDEST_WINDOW;
        window = Math.min(FIRST_WINDOW, widestWindow);
    }

    @Override
    public void write(Batch batch) throws SQLException {
        RowErrors screened = new RowErrors();
        writer.screen(batch, screened);
        if (refusalsLeft == 0) {
            failAtFirst(batch, screened);
        }
        RowErrors errors = new RowErrors();
        screened.list()
                .forEach(error -> errors.add(error.row(), error.code(), error.column(), problem(error.problem())));
        if (held.size() == 0) {
            startClock();
        }
        held.add(batch, errors);

        if (held.size() >= window || held.bytes() >= MOST_HELD_BYTES || isOverdue()) {
            flush();
        } else {
            try {
                send(held.size());
            } catch (Refusal refusal) {
                recover(held.size(), refusal);
                flush();
            }
        }
    }

    @Override
    public void flush() throws SQLException {
        settleUpTo(held.size());
        release();
        answers.addAll(held.release());
        settled = 0;
        sent = 0;
    }

    @Override
    public List<RowErrors> answers() {
        List<RowErrors> taken = List.copyOf(answers);
        answers.clear();
        return taken;
    }

    private void settleUpTo(int end) throws SQLException {
        while (settled < end) {
            // A little over the window is better than a stub of a few rows after it.
            int most = (int) Math.min(widestWindow, 2L * window);
            int rows = end - settled <= most ? end - settled : window;
            if (attempt(settled + rows) && rows >= window) {
                // A search sends a window twice more, so where one may be needed the window stays narrower.
                window = hasSearched ? Math.min(most, window + window / 4 + 1) : most;
            }
        }
    }

    /** Tries to store the rows up to {@code end} at once. If it cannot, it comes nearer to that, and returns false. */
    private boolean attempt(int end) throws SQLException {
        if (Thread.currentThread().isInterrupted()) {
            throw new SQLException("the load was interrupted");
        }
        try {
            send(end);
            for (Refusal leftOut : writer.flush()) {
                refuse(settled + leftOut.row(), leftOut);
            }
        } catch (Refusal refusal) {
            recover(end, refusal);
            return false;
        }
        release();
        settled = end;
        return true;
    }

    private void send(int end) throws SQLException {
        List<Batch> parts = held.between(sent, end);
        if (savepoint == null && !parts.isEmpty() && dialect.hasSavepoints()) {
            savepoint = connection.setSavepoint();
        }
        sent = end;
        for (Batch part : parts) {
            writer.write(part);
        }
    }

    /** Undoes the refused rows up to {@code end}, and settles at least the first of them. */
    private void recover(int end, Refusal refusal) throws SQLException {
        if (!undo()) {
            RowPlaces places = new RowPlaces();
            held.between(settled, end).forEach(places::add);
            throw stop(places.of(refusal), refusal);
        }
        int rows = end - settled;
        if (rows == 1 || refusal.row() == 0) {
            refuseNext(refusal);
        } else if (refusal.row() == Refusal.UNKNOWN_ROW || refusal.row() >= rows) {
            if (!refusesSuspect(end, refusal.clue())) {
                search(end);
            }
        } else if (attempt(settled + refusal.row())) {
            // Had one of the rows before it failed too, it might have clashed only with that one.
            refuseNext(refusal);
        }
    }

    /** Tries by itself the row that is most like the clue. Returns false if that has found nothing. */
    private boolean refusesSuspect(int end, @Nullable Clue clue) throws SQLException {
        int suspect = clue == null ? -1 : clue.likeliest(held.between(settled, end), columns);
        return suspect >= 0 && ((suspect > 0 && !attempt(settled + suspect)) || !attempt(settled + 1));
    }

    /** Stores one half after another of what is left, until a half is refused. */
    private void search(int end) throws SQLException {
        hasSearched = true;
        boolean stored = true;
        while (stored && settled < end) {
            stored = attempt(settled + Math.max(1, (end - settled) / 2));
        }
    }

    /** Returns false if there is no savepoint to go back to, as when a trigger has ended the transaction. */
    private boolean undo() throws SQLException {
        writer.abandon();
        sent = settled;
        if (savepoint == null) {
            return false;
        }
        try {
            connection.rollback(savepoint);
            return true;
        } catch (SQLException e) {
            if (dialect.classify(e) == ErrorCode.UNAVAILABLE) {
                throw e;
            }
            return false;
        }
    }

    private void refuseNext(Refusal refusal) {
        refuse(settled, refusal);
        sent = ++settled;
        window = Math.min(widestWindow, Math.max(NARROWEST_WINDOW, window / 4));
    }

    private void refuse(int position, Refusal refusal) {
        if (refusalsLeft-- == 0) {
            throw stop(held.locate(position, refusal.column()), refusal);
        }
        held.refuse(position, refusal.column(), problem(refusal.reason()));
    }

    private void release() throws SQLException {
        if (savepoint != null) {
            dialect.release(connection, savepoint);
            savepoint = null;
        }
    }

    /** Ends the load. The refusals that it has found are still told. */
    private PumphouseException stop(Location where, Refusal refusal) {
        answers.addAll(held.release());
        return failure(where, refusal.reason());
    }
}

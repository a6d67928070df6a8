package io.pumphouse.database.load;

import io.pumphouse.database.Dialect;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A database's refusal of a row. */
public final class Refusal extends SQLException {
    public static final int UNKNOWN_ROW = -1;

    private static final long serialVersionUID = 1L;

    private final int row;
    private final @Nullable String column;
    private final transient @Nullable Clue clue;

    /** {@code row} counts from 0 among those written since the last flush. */
    public Refusal(int row, @Nullable String column, String reason) {
        this(row, column, reason, null);
    }

    private Refusal(int row, @Nullable String column, String reason, @Nullable Clue clue) {
        super(reason);
        this.clue = clue;
        this.row = row;
        this.column = column;
    }

    /** The failure as a refusal of that row, if a row's values caused it; else the failure itself. */
    public static SQLException of(SQLException failure, int row, Dialect dialect) {
        boolean isAboutRow = !(failure instanceof Refusal) && dialect.isAboutRow(failure);
        return isAboutRow ? new Refusal(row, null, dialect.reason(failure), dialect.clue(failure)) : failure;
    }

    /** For a table that took fewer rows than it was given, and raised no error. */
    public static Refusal skipped(long stored, long given) {
        return new Refusal(
                UNKNOWN_ROW,
                null,
                "it stored " + stored + " of " + given + " rows; look for a trigger that skips rows");
    }

    public int row() {
        return row;
    }

    public @Nullable String column() {
        return column;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }

    @Nullable
    Clue clue() {
        return clue;
    }
}

package io.pumphouse.database;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.settings.Sql;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A user's SQL: one or more statements. */
record SqlScript(List<SqlStatement> statements, Location location) {
    /** Is shown the last statement's result, and returns how many rows it read. */
    interface Viewer {
        long view(PreparedStatement statement, ResultSet result) throws SQLException;
    }

    private static final int SKIPPED_AT_ONCE = 1000;

    static SqlScript parse(Sql sql, SqlScanner.Syntax syntax) {
        List<SqlStatement> statements = new SqlScanner(sql, syntax).statements();
        if (statements.isEmpty()) {
            throw new PumphouseException(ErrorCode.BAD_SETTING, sql.location(), "the SQL is empty; write a statement");
        }
        return new SqlScript(statements, sql.location());
    }

    List<String> parameters() {
        return statements.stream()
                .flatMap(statement -> statement.parameters().stream())
                .distinct()
                .toList();
    }

    SqlStatement only() {
        if (statements.size() > 1) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    location,
                    "a query is one statement, not " + statements.size() + "; run the others in an sql step");
        }
        return statements.get(0);
    }

    /** Returns how many rows were changed. */
    long run(Pool pool, Lease lease, Variables variables, Viewer viewer) {
        long changed = 0;
        for (int i = 0; i < statements.size(); i++) {
            SqlStatement statement = statements.get(i);
            if (!statement.isPlain()) {
                // A search path or a temporary table must not reach the next borrower.
                lease.discard();
            }
            try (PreparedStatement prepared = statement.prepare(lease.connection(), pool.dialect(), variables)) {
                changed += run(statement, prepared, i == statements.size() - 1 ? viewer : null);
            } catch (SQLException e) {
                Location where =
                        statements.size() == 1 ? location : Location.named(location + ", statement " + (i + 1));
                throw pool.failure(e, where);
            }
        }
        return changed;
    }

    private static long run(SqlStatement statement, PreparedStatement prepared, @Nullable Viewer viewer)
            throws SQLException {
        boolean changesRows = SqlStatement.CHANGES.contains(statement.verb());
        if (!prepared.execute()) {
            // After DDL, SQLite repeats the count of the last change.
            return changesRows || statement.verb().equals("with") ? Math.max(0, prepared.getLargeUpdateCount()) : 0;
        }
        try (ResultSet result = prepared.getResultSet()) {
            long rows = viewer == null ? 0 : viewer.view(prepared, result);
            // The database does a statement's work only as far as its rows are fetched.
            prepared.setFetchSize(SKIPPED_AT_ONCE);
            while (!result.isClosed() && result.next()) {
                rows++;
            }
            return changesRows ? rows : 0;
        }
    }
}

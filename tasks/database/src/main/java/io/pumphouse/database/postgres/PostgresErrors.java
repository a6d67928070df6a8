package io.pumphouse.database.postgres;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** What PostgreSQL's failures mean. */
final class PostgresErrors {
    private static final int LONGEST_DETAIL = 300;

    private PostgresErrors() {}

    static ErrorCode classify(SQLException failure) {
        String state = requireNonNullElse(failure.getSQLState(), "XX000");
        return switch (state) {
            // No such database; no password given.
            case "3D000", "08004" -> ErrorCode.LOGIN_REFUSED;
            // Lock time-out; idle time-out; the server's I/O.
            case "55P03", "25P03", "58030" -> ErrorCode.UNAVAILABLE;
            // A statement time-out and a protocol fault would recur at every try.
            case "57014", "08P01" -> ErrorCode.SQL_FAILED;
            default ->
                switch (state.substring(0, 2)) {
                    case "08", "40", "53", "57" -> ErrorCode.UNAVAILABLE;
                    case "28" -> ErrorCode.LOGIN_REFUSED;
                    case "22", "23" -> ErrorCode.ROW_REFUSED;
                    default -> ErrorCode.SQL_FAILED;
                };
        };
    }

    /** Whether a failure to store rows lies in one of them. P0001 is a trigger's RAISE; 54000, a value too big to index. */
    static boolean isAboutRow(SQLException failure) {
        return classify(failure) == ErrorCode.ROW_REFUSED
                || "P0001".equals(failure.getSQLState())
                || "54000".equals(failure.getSQLState());
    }

    static @Nullable ServerErrorMessage fromServer(SQLException failure) {
        return failure instanceof PSQLException postgres ? postgres.getServerErrorMessage() : null;
    }

    static String reason(SQLException failure) {
        ServerErrorMessage server = fromServer(failure);
        if (server == null) {
            return String.valueOf(failure.getMessage());
        }
        String reason = String.valueOf(server.getMessage());
        if ("22021".equals(server.getSQLState()) && reason.endsWith("0x00")) {
            return "PostgreSQL cannot store a NUL character in text; remove it, or use a bytea column";
        }
        String detail = server.getDetail();
        if (detail != null) {
            reason += " (" + (detail.length() > LONGEST_DETAIL ? detail.substring(0, LONGEST_DETAIL) + "..." : detail)
                    + ")";
        }
        return (server.getHint() == null ? reason : reason + "; " + server.getHint()).replace('\n', ' ');
    }
}

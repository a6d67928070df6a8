package io.pumphouse.database.postgres;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.database.load.Clue;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** What PostgreSQL's failures mean. */
final class PostgresErrors {
    private static final int LONGEST_DETAIL = 300;

    private static final Pattern QUOTED_VALUES = Pattern.compile("(?s)(?:\\(([^()]*)\\)=)?\\((.*)\\)");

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

    /** From "Key (a, b)=(1, 2) is not present" or "Failing row contains (1, 2, null)", in any language. */
    static @Nullable Clue clue(SQLException failure) {
        ServerErrorMessage server = fromServer(failure);
        Matcher quoted = QUOTED_VALUES.matcher(server == null ? "" : requireNonNullElse(server.getDetail(), ""));
        if (!quoted.find()) {
            return null;
        }
        String columns = quoted.group(1);
        return new Clue(columns == null ? Set.of() : items(columns.replace("\"", "")), items(quoted.group(2)));
    }

    private static Set<String> items(String list) {
        return Set.copyOf(List.of(list.split(", ", -1)));
    }
}

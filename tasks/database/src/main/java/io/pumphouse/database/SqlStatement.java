package io.pumphouse.database;

import io.pumphouse.api.Location;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Value;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/**
 * One statement of a user's SQL.
 *
 * @param text with {@code ?} in place of each {@code :name}
 * @param verb its first word, in lower case
 */
public record SqlStatement(String text, List<String> parameters, String verb, Effect effect, Location location) {
    public static final Set<String> QUERIES = Set.of("select", "with", "values", "table");
    public static final Set<String> CHANGES = Set.of("insert", "update", "delete", "merge", "replace");

    public enum Effect {
        /** It changes rows and gives none, so it can be batched. */
        CHANGES_ROWS,
        GIVES_ROWS,
        /** Anything else that a transaction can hold. It may change the connection's settings. */
        OTHER,
        COMMITS_ITSELF,
        BEGINS,
        ENDS
    }

    /** Whether it only reads or changes rows, and so leaves the connection's settings as they were. */
    public boolean isPlain() {
        return effect == Effect.CHANGES_ROWS || effect == Effect.GIVES_ROWS;
    }

    boolean controlsTransaction() {
        return effect == Effect.BEGINS || effect == Effect.ENDS;
    }

    public PreparedStatement prepare(Connection connection, Dialect dialect, Variables variables) throws SQLException {
        PreparedStatement statement = Jdbc.prepare(
                connection,
                dialect,
                text,
                parameters.stream().map(variables::get).toList());
        // A plan that the server kept would fail once its table had gained a column.
        statement.setPoolable(false);
        statement.setFetchSize(Rows.FIRST_FETCH);
        return statement;
    }

    void bind(PreparedStatement statement, Dialect dialect, Variables variables) throws SQLException {
        for (int i = 0; i < parameters.size(); i++) {
            Value value = variables.get(parameters.get(i));
            if (value.type().equals(DataType.CELL)) {
                dialect.bindAsColumn(statement, i + 1, value);
            } else {
                dialect.bind(statement, i + 1, value);
            }
        }
    }
}

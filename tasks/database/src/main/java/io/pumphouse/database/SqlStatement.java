package io.pumphouse.database;

import io.pumphouse.api.component.Variables;
import io.pumphouse.api.rows.Value;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * One statement of a user's SQL.
 *
 * @param text with {@code ?} in place of each {@code :name}
 * @param verb its first word, in lower case
 * @param isPlain whether it only reads or changes rows, and so leaves the connection's settings as they were
 */
public record SqlStatement(String text, List<String> parameters, String verb, boolean isPlain) {
    public static final Set<String> QUERIES = Set.of("select", "with", "values", "table");
    public static final Set<String> CHANGES = Set.of("insert", "update", "delete", "merge", "replace");

    public PreparedStatement prepare(Connection connection, Dialect dialect, Variables variables) throws SQLException {
        List<Value> values = new ArrayList<>();
        for (String parameter : parameters) {
            values.add(variables.get(parameter));
        }
        PreparedStatement statement = Jdbc.prepare(connection, dialect, text, values);
        // A plan that the server kept would fail once its table had gained a column.
        statement.setPoolable(false);
        statement.setFetchSize(Rows.FIRST_FETCH);
        return statement;
    }
}

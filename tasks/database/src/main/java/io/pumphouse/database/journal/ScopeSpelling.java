package io.pumphouse.database.journal;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.Table.TableColumn;
import io.pumphouse.api.rows.Value;
import io.pumphouse.database.StoredTable;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Stops a correction whose scope is an earlier load's in another spelling: it would add to the rows it should replace. */
public record ScopeSpelling(LoadRecords records, StoredTable table) {
    private static final Pattern SEPARATORS = Pattern.compile("(?U)(?<=\\p{Alnum})[\\s\\-_/.]+(?=\\p{Alnum})");
    private static final Pattern PADDING = Pattern.compile("(?U)^\\s+|\\s+$|(?<!\\d)0+(?=\\d)");

    /** A scope that has rows of its own is the database's to match, whatever it looks like. */
    public void check(Map<TableColumn, Value> scope) throws SQLException {
        OwnTables sql = records.sql();
        if (scope.values().stream().noneMatch(value -> value.boxed() instanceof String)
                || sql.find(LoadRecords.NAME).isEmpty()
                || sql.count(table, scope) > 0) {
            return;
        }
        Scopes scopes = new Scopes(records.bench(), table);
        Map<String, String> own = Scopes.spell(scope);
        Map<String, String> plain = plain(scope, own);
        for (Map<String, String> other : records.scopes(records.identify(table))) {
            if (!other.equals(own) && plain(scope, other).equals(plain) && sql.count(table, scopes.typed(other)) > 0) {
                throw new PumphouseException(
                        ErrorCode.AMBIGUOUS_VALUE,
                        null,
                        "this load would replace " + scopes.describe(own) + ", of which there are none, and leave "
                                + scopes.describe(other)
                                + "; spell the scope as those do or, if it really is another, first insert a row that has it");
            }
        }
    }

    /** With the text columns' letter case, padding, separators and leading zeros evened out. */
    private static Map<String, String> plain(Map<TableColumn, Value> columns, Map<String, String> scope) {
        Map<String, String> plain = new HashMap<>(scope);
        columns.forEach((column, value) -> {
            if (value.boxed() instanceof String) {
                plain.computeIfPresent(column.name(), (name, text) -> plain(text));
            }
        });
        return plain;
    }

    private static String plain(String text) {
        String words = SEPARATORS.matcher(text.toLowerCase(Locale.ROOT)).replaceAll(" ");
        return PADDING.matcher(words).replaceAll("");
    }
}

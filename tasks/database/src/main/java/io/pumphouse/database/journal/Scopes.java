package io.pumphouse.database.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pumphouse.api.connection.Table.TableColumn;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.database.StoredTable;
import io.pumphouse.database.Workbench;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.text.Collator;
import java.time.OffsetDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

/** Spells the scopes of one table, and compares them as the table's columns would. */
record Scopes(Workbench bench, StoredTable table) {
    static Map<String, String> spell(Map<TableColumn, Value> scope) {
        Map<String, String> texts = new LinkedHashMap<>();
        scope.forEach((column, value) -> texts.put(column.name(), requireNonNull(value.text())));
        return texts;
    }

    static String encode(Map<String, String> scope) {
        StringJoiner text = new StringJoiner("&");
        scope.forEach(
                (column, value) -> text.add(URLEncoder.encode(column, UTF_8) + "=" + URLEncoder.encode(value, UTF_8)));
        return text.toString();
    }

    static Map<String, String> decode(String text) {
        Map<String, String> scope = new LinkedHashMap<>();
        for (String pair : text.isEmpty() ? new String[0] : text.split("&", -1)) {
            String[] sides = pair.split("=", 2);
            scope.put(URLDecoder.decode(sides[0], UTF_8), URLDecoder.decode(sides[1], UTF_8));
        }
        return scope;
    }

    /** As in {@code the rows of table sales with month '2026-03'}. */
    String describe(Map<String, String> scope) {
        StringJoiner values = new StringJoiner(" and ", " with ", "").setEmptyValue("");
        scope.forEach((column, value) -> values.add(column + " " + RowErrors.quote(value)));
        return "the rows of table " + table.name().name() + values;
    }

    /** The values in the types that the table has now, less any whose column has gone or no longer takes it. */
    Map<TableColumn, Value> typed(Map<String, String> scope) {
        Map<TableColumn, Value> values = new LinkedHashMap<>();
        for (TableColumn column : table.table().columns()) {
            String text = scope.get(column.name());
            if (text != null) {
                RowErrors misfit = new RowErrors();
                Vector value = Conversions.between(DataType.STRING, column.type(), null)
                        .apply(Value.of(text).repeat(1), misfit);
                if (misfit.isEmpty() && !value.isNull(0)) {
                    values.put(column, value.value(0));
                }
            }
        }
        return values;
    }

    /** Whether a row could lie in both. Scopes by different columns overlap. */
    boolean overlap(Map<TableColumn, Value> own, Map<String, String> other) throws SQLException {
        for (Map.Entry<TableColumn, Value> theirs : typed(other).entrySet()) {
            Value mine = own.get(theirs.getKey());
            if (mine != null && !isSame(theirs.getKey(), mine, theirs.getValue())) {
                return false;
            }
        }
        return true;
    }

    private boolean isSame(TableColumn column, Value one, Value other) throws SQLException {
        if (one.boxed() instanceof BigDecimal number) {
            return number.compareTo((BigDecimal) requireNonNull(other.boxed())) == 0;
        }
        if (one.boxed() instanceof OffsetDateTime moment) {
            return moment.isEqual((OffsetDateTime) requireNonNull(other.boxed()));
        }
        if (Objects.equals(one.text(), other.text())) {
            return true;
        }
        return one.boxed() instanceof String text
                && areAlike(text, requireNonNull(other.text()))
                && oneRowHasBoth(column, one, other);
    }

    private static boolean areAlike(String one, String other) {
        Collator letters = Collator.getInstance(Locale.ROOT);
        letters.setStrength(Collator.PRIMARY);
        return letters.equals(one.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
    }

    /** Only the column's collation knows whether case, accents and padding count. */
    private boolean oneRowHasBoth(TableColumn column, Value one, Value other) throws SQLException {
        String name = bench.dialect().quote(column.name());
        try (PreparedStatement statement = bench.prepare(
                "select 1 from " + table.sql() + " where " + name + " = ? and " + name + " = ?", List.of())) {
            bench.dialect().bindAsColumn(statement, 1, one);
            bench.dialect().bindAsColumn(statement, 2, other);
            statement.setMaxRows(1);
            try (ResultSet row = statement.executeQuery()) {
                return row.next();
            }
        }
    }
}

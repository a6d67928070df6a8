package io.pumphouse.database.sqlite;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.Table;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.convert.Decimals;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.database.Dialect;
import io.pumphouse.database.StoredTable;
import io.pumphouse.database.TableWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Loads a SQLite table through one prepared INSERT. There is no round trip to save, and a failure names its own row. */
final class SqliteWriter implements TableWriter {
    private static final int DOUBLE_DIGITS = 15;
    private static final Pattern NUMBER =
            Pattern.compile("\\s*+[+-]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?\\s*+");

    private final Dialect dialect;
    private final StoredTable table;
    private final List<Table.TableColumn> columns;
    private final boolean[] keepsText;
    private final boolean[] makesNumbers;
    private final PreparedStatement insert;

    SqliteWriter(Connection connection, Dialect dialect, StoredTable table, List<Table.TableColumn> columns)
            throws SQLException {
        this.dialect = dialect;
        this.table = table;
        this.columns = columns;
        keepsText = new boolean[columns.size()];
        makesNumbers = new boolean[columns.size()];
        for (int i = 0; i < columns.size(); i++) {
            String declared = table.nativeType(columns.get(i)).name();
            keepsText[i] = SqliteTypes.hasTextAffinity(declared);
            makesNumbers[i] = SqliteTypes.hasNumericAffinity(declared);
        }
        insert = connection.prepareStatement(
                "insert into " + table.target(columns) + " values (?" + ", ?".repeat(columns.size() - 1) + ")");
    }

    @Override
    public void write(Batch batch) throws SQLException {
        @Nullable BytesVector[] texts = new BytesVector[keepsText.length];
        for (int column = 0; column < texts.length; column++) {
            texts[column] = asStoredText(batch.vector(column), column);
        }
        for (int row = 0; row < batch.size(); row++) {
            for (int column = 0; column < texts.length; column++) {
                BytesVector text = texts[column];
                if (text == null) {
                    bind(batch, row, column);
                } else {
                    insert.setString(column + 1, text.isNull(row) ? null : text.string(row));
                }
            }
            try {
                if (insert.executeUpdate() == 0 && !table.isView()) {
                    throw table.refusal(
                            batch.locate(row, null), "a trigger or an ON CONFLICT IGNORE clause skipped it");
                }
            } catch (SQLException e) {
                if (dialect.classify(e) != ErrorCode.ROW_REFUSED) {
                    throw e;
                }
                String reason = dialect.reason(e);
                throw table.refusal(batch.locate(row, columnIn(reason)), reason);
            }
        }
    }

    /** The values spelt out all at once, if SQLite is sure to keep them as that text. */
    private @Nullable BytesVector asStoredText(Vector values, int column) {
        boolean staysText = switch (values.type().kind()) {
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, UUID -> true;
            case DECIMAL -> keepsText[column];
            case STRING -> !makesNumbers[column];
            case CELL, BOOLEAN, INT, LONG, DOUBLE, BINARY -> false;
        };
        return staysText
                ? (BytesVector) Conversions.between(values.type(), DataType.STRING, null)
                        .apply(values, new RowErrors())
                : null;
    }

    private void bind(Batch batch, int row, int column) throws SQLException {
        Vector vector = batch.vector(column);
        Value value = vector.value(row);
        Object boxed = value.boxed();
        if (boxed instanceof String text && vector instanceof CellVector cells && cells.kind(row) == CellKind.NUMBER) {
            boxed = new BigDecimal(text);
        }
        boolean kept = !(boxed instanceof Double real && real.isNaN());
        if (boxed instanceof BigDecimal decimal && !keepsText[column]) {
            Value number = asNumber(decimal);
            kept = number != null || !makesNumbers[column];
            value = requireNonNullElse(number, value);
        } else if (boxed instanceof String text
                && makesNumbers[column]
                && NUMBER.matcher(text).matches()) {
            // Such as 007 in a column declared as STRING or JSON.
            Value number = text.matches("[-.\\d]{1,30}") ? asNumber(new BigDecimal(text)) : null;
            kept = number != null && text.equals(number.text());
        }
        if (!kept) {
            throw table.refusal(
                    batch.locate(row, columns.get(column).name()),
                    "SQLite would alter " + RowErrors.quote(value.text()) + " in a column declared as "
                            + table.nativeType(columns.get(column)).name()
                            + "; declare the column as TEXT, or as DECIMAL_TEXT(digits,places) for exact numbers");
        }
        dialect.bind(insert, column + 1, value);
    }

    /** The integer or double that reads back as this decimal, if there is one. */
    private static @Nullable Value asNumber(BigDecimal decimal) {
        BigDecimal bare = decimal.stripTrailingZeros();
        if (bare.scale() <= 0) {
            BigInteger whole = bare.toBigInteger();
            return whole.bitLength() < Long.SIZE ? Value.of(whole.longValue()) : null;
        }
        double real = bare.doubleValue();
        boolean exact = (bare.precision() <= DOUBLE_DIGITS && Math.abs(real) >= Double.MIN_NORMAL)
                || (Double.isFinite(real) && Decimals.shortest(real).compareTo(bare) == 0);
        return exact ? new Value(DataType.DOUBLE, real) : null;
    }

    private @Nullable String columnIn(String reason) {
        for (Table.TableColumn column : columns) {
            if (reason.endsWith(": " + table.name().name() + "." + column.name())) {
                return column.name();
            }
        }
        return null;
    }

    @Override
    public void close() throws SQLException {
        insert.close();
    }
}

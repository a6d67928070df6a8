package io.pumphouse.database.sqlite;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.convert.Decimals;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.database.Dialect;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the values for one column into what SQLite keeps unchanged there, given the column's affinity. */
final class SqliteColumn {
    private static final int DOUBLE_DIGITS = 15;
    private static final Pattern NUMBER =
            Pattern.compile("\\s*+[+-]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?\\s*+");

    private final String name;
    private final String declared;
    private final boolean keepsText;
    private final boolean makesNumbers;

    SqliteColumn(String name, String declared) {
        this.name = name;
        this.declared = declared;
        keepsText = SqliteTypes.hasTextAffinity(declared);
        makesNumbers = SqliteTypes.hasNumericAffinity(declared);
    }

    void screen(Vector values, RowErrors errors) {
        boolean mayAlter = values instanceof DoubleVector
                || (makesNumbers && !(values instanceof LongVector) && !staysText(values));
        for (int row = 0; mayAlter && row < values.size(); row++) {
            if (stored(values, row) == null) {
                errors.add(
                        row,
                        ErrorCode.ROW_REFUSED,
                        name,
                        "SQLite would alter " + RowErrors.quote(values.text(row)) + " in a column declared as "
                                + declared
                                + "; declare the column as TEXT, or as DECIMAL_TEXT(digits,places) for exact numbers");
            }
        }
    }

    /** The values spelt out all at once if SQLite is sure to keep them as that text, or else as they are. */
    Vector prepare(Vector values) {
        return staysText(values)
                ? Conversions.between(values.type(), DataType.STRING, null).apply(values, new RowErrors())
                : values;
    }

    /** Binds a value of a vector from {@link #prepare} that has passed the screen. */
    void bind(PreparedStatement statement, int index, Vector values, int row, Dialect dialect) throws SQLException {
        if (values.isNull(row)) {
            statement.setNull(index, Types.NULL);
        } else if (values instanceof LongVector numbers) {
            statement.setLong(index, numbers.get(row));
        } else if (values.type().kind() == DataType.Kind.STRING) {
            statement.setString(index, ((BytesVector) values).string(row));
        } else {
            dialect.bind(statement, index, requireNonNull(stored(values, row)));
        }
    }

    private boolean staysText(Vector values) {
        return switch (values.type().kind()) {
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, UUID -> true;
            case DECIMAL -> keepsText;
            case STRING -> !makesNumbers;
            case CELL, BOOLEAN, INT, LONG, DOUBLE, BINARY -> false;
        };
    }

    /** What to bind, or null if SQLite would alter the value. */
    private @Nullable Value stored(Vector values, int row) {
        Value value = values.value(row);
        Object boxed = value.boxed();
        if (boxed instanceof String text && values instanceof CellVector cells && cells.kind(row) == CellKind.NUMBER) {
            boxed = new BigDecimal(text);
        }
        if (boxed instanceof BigDecimal decimal && !keepsText) {
            Value number = asNumber(decimal);
            return number != null || makesNumbers ? number : value;
        }
        if (boxed instanceof String text && makesNumbers && NUMBER.matcher(text).matches()) {
            // Such as 007 in a column declared as STRING or JSON.
            Value number = text.matches("[-.\\d]{1,30}") ? asNumber(new BigDecimal(text)) : null;
            return number != null && text.equals(number.text()) ? value : null;
        }
        return boxed instanceof Double real && real.isNaN() ? null : value;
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
}

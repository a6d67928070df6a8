package io.pumphouse.files.measure;

import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType.Kind;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import java.math.BigDecimal;
import java.time.LocalDate;

/** The room that a column's values need, found from all of them. */
public final class Measure {
    private static final long YEAR_100 = LocalDate.of(100, 1, 1).toEpochDay();

    private final Column column;
    private int characters;
    private int wholeDigits = 1;
    private int places;
    private boolean hasNulls;
    private boolean hasMicroseconds;
    private boolean hasEarlyDates;

    Measure(Column column) {
        this.column = column;
        if (kind() == Kind.DECIMAL) {
            places = column.type().scale();
        }
    }

    void add(Vector values) {
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                hasNulls = true;
            } else if (values instanceof BytesVector bytes) {
                boolean couldBeLongest = bytes.length(row) > characters;
                if (couldBeLongest) {
                    characters = Math.max(
                            characters,
                            kind() == Kind.STRING ? bytes.string(row).length() : bytes.length(row));
                }
            } else if (values instanceof DecimalVector decimals) {
                BigDecimal value = decimals.get(row);
                wholeDigits = Math.max(wholeDigits, value.precision() - value.scale());
                places = Math.max(places, value.scale());
            } else if (kind() == Kind.DATE) {
                hasEarlyDates |= ((LongVector) values).get(row) < YEAR_100;
            } else if (kind().hasTimeOfDay()) {
                long micros = ((LongVector) values).get(row);
                hasMicroseconds |= micros % 1000 != 0;
                hasEarlyDates |= micros < YEAR_100 * LongVector.MICROS_PER_DAY;
            }
        }
    }

    public Column column() {
        return column;
    }

    public Kind kind() {
        return column.type().kind();
    }

    /** The longest text in UTF-16 units, or binary value in bytes. */
    public int characters() {
        return characters;
    }

    /** The digits of a decimal, counting both sides of its point. */
    public int digits() {
        int declared = column.type().precision();
        return declared > 0 ? declared : wholeDigits + places;
    }

    public int places() {
        return places;
    }

    public boolean hasNulls() {
        return hasNulls;
    }

    public boolean hasMicroseconds() {
        return hasMicroseconds;
    }

    /** Whether any is before the year 100. */
    public boolean hasEarlyDates() {
        return hasEarlyDates;
    }
}

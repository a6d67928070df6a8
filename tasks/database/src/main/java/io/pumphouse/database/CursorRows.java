package io.pumphouse.database;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A result that is fetched through JDBC, a few rows at a time. */
public class CursorRows extends BatchMaker {
    private static final int FETCH_BYTES = 2 << 20;
    private static final int NANOS_PER_MICRO = 1_000;

    protected final ResultSet result;

    private final PreparedStatement statement;
    private int widestRow = 1;
    private int chosenFetchSize;

    public CursorRows(PreparedStatement statement, ResultSet result, Schema schema, Origin origin) {
        super(schema, origin);
        this.statement = statement;
        this.result = result;
    }

    @Override
    public final void fetchSize(int rows) {
        chosenFetchSize = rows;
    }

    @Override
    protected int readRow(Vector[] vectors, int row) throws SQLException {
        if (!result.next()) {
            return -1;
        }
        int bytes = Long.BYTES * vectors.length;
        for (int column = 0; column < vectors.length; column++) {
            Vector vector = vectors[column];
            try {
                read(vector, row, column);
            } catch (ArithmeticException | NumberFormatException | DateTimeException e) {
                throw cannotHold(row, column);
            }
            if (vector instanceof BytesVector values) {
                bytes += values.length(row);
            } else if (vector instanceof LongVector values && !holds(values.type(), values.get(row))) {
                throw cannotHold(row, column);
            }
        }
        if (bytes > widestRow) {
            widestRow = bytes;
            int fitting = Math.max(1, Math.min(Batch.TARGET_ROWS, FETCH_BYTES / widestRow));
            result.setFetchSize(chosenFetchSize > 0 ? chosenFetchSize : fitting);
        }
        return bytes;
    }

    private void read(Vector vector, int row, int column) throws SQLException {
        DataType.Kind kind = vector.type().kind();
        if (kind == DataType.Kind.INT || kind == DataType.Kind.LONG) {
            ((LongVector) vector).set(row, result.getLong(column + 1));
            if (result.wasNull()) {
                vector.setNull(row);
            }
            return;
        }
        Object value = value(column + 1, kind);
        vector.setBoxed(row, value);
        if (value instanceof TemporalAccessor time
                && kind.hasTimeOfDay()
                && time.get(ChronoField.NANO_OF_SECOND) % NANOS_PER_MICRO != 0) {
            throw failure(
                    ErrorCode.PRECISION_LOSS,
                    row,
                    column,
                    RowErrors.quote(time.toString())
                            + " is finer than a microsecond; use a query that casts it to six places, or to text");
        }
    }

    /** A value of the current row, boxed as {@link Value} says. */
    protected @Nullable Object value(int index, DataType.Kind kind) throws SQLException {
        return switch (kind) {
            case STRING, CELL -> result.getString(index);
            case INT, LONG -> result.getObject(index);
            case BINARY -> result.getBytes(index);
            case BOOLEAN -> {
                boolean truth = result.getBoolean(index);
                yield result.wasNull() ? null : truth;
            }
            case UUID -> {
                String id = result.getString(index);
                yield id == null ? null : UUID.fromString(id);
            }
            case DOUBLE -> {
                Object number = result.getObject(index);
                if (number instanceof Float real) {
                    yield Reals.widen(real);
                }
                yield number == null ? null : ((Number) number).doubleValue();
            }
            case DECIMAL -> {
                String number = result.getString(index);
                yield number == null ? null : new BigDecimal(number);
            }
            case DATE -> result.getObject(index, LocalDate.class);
            case TIME -> {
                LocalTime time = result.getObject(index, LocalTime.class);
                if (LocalTime.MAX.equals(time)) {
                    throw new DateTimeException("a driver's stand-in for 24:00");
                }
                yield time;
            }
            case TIMESTAMP -> result.getObject(index, LocalDateTime.class);
            case TIMESTAMPTZ -> result.getObject(index, OffsetDateTime.class);
        };
    }

    @Override
    public void close() throws SQLException {
        statement.close();
    }
}

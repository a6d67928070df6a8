package io.pumphouse.database.postgres;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.database.BatchMaker;
import io.pumphouse.database.Reals;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL result fetched through a cursor: slower than COPY, but it takes parameters and any type. */
final class CursorRows extends BatchMaker {

    private static final int FETCH_BYTES = 2 << 20;

    private final PreparedStatement statement;
    private final ResultSet result;
    private int widestRow = 1;

    CursorRows(PreparedStatement statement, ResultSet result, Origin origin) throws SQLException {
        super(PostgresTypes.schemaOf(result.getMetaData()), origin);
        this.statement = statement;
        this.result = result;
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
                vector.setBoxed(row, value(column + 1, vector.type()));
            } catch (ArithmeticException | NumberFormatException | DateTimeException e) {
                throw cannotHold(row, column);
            }
            if (vector instanceof BytesVector values) {
                bytes += values.length(row);
            } else if (vector instanceof LongVector values && !PostgresTypes.holds(values.type(), values.get(row))) {
                throw cannotHold(row, column);
            }
        }
        if (bytes > widestRow) {
            widestRow = bytes;
            result.setFetchSize(Math.max(1, Math.min(Batch.TARGET_ROWS, FETCH_BYTES / widestRow)));
        }
        return bytes;
    }

    private @Nullable Object value(int index, DataType type) throws SQLException {
        return switch (type.kind()) {
            case STRING, CELL -> result.getString(index);
            case BOOLEAN, INT, LONG, UUID, BINARY -> result.getObject(index);
            case DOUBLE -> {
                Object number = result.getObject(index);
                yield number instanceof Float real ? (Object) Reals.widen(real) : number;
            }
            case DECIMAL -> {
                String number = result.getString(index);
                yield number == null ? null : new BigDecimal(number);
            }
            case DATE -> result.getObject(index, LocalDate.class);
            case TIME -> {
                LocalTime time = result.getObject(index, LocalTime.class);
                if (LocalTime.MAX.equals(time)) {
                    throw new DateTimeException("the driver's stand-in for 24:00");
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

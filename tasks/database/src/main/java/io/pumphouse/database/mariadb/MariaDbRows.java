package io.pumphouse.database.mariadb;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.database.CursorRows;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** A MariaDB result. Left to itself the driver gives null for 0000-00-00, and 01:00 for a time of 25 hours. */
final class MariaDbRows extends CursorRows {
    private final Connection connection;
    private boolean ended;

    MariaDbRows(PreparedStatement statement, ResultSet result, Schema schema, Origin origin) throws SQLException {
        super(statement, result, schema, origin);
        connection = statement.getConnection();
    }

    @Override
    protected int readRow(Vector[] vectors, int row) throws SQLException {
        int bytes = super.readRow(vectors, row);
        ended = bytes < 0;
        return bytes;
    }

    @Override
    protected @Nullable Object value(int index, DataType.Kind kind) throws SQLException {
        if (kind == DataType.Kind.BOOLEAN) {
            // A TINYINT(1) holds other numbers too.
            int number = result.getInt(index);
            if (number != 0 && number != 1) {
                throw new ArithmeticException("neither true nor false");
            }
            return result.wasNull() ? null : number == 1;
        }
        if (kind == DataType.Kind.TIME) {
            String time = result.getString(index);
            return time == null ? null : LocalTime.parse(time);
        }
        if (kind != DataType.Kind.DATE && !kind.hasTimeOfDay()) {
            return super.value(index, kind);
        }
        Object moment;
        try {
            moment = super.value(index, kind == DataType.Kind.DATE ? kind : DataType.Kind.TIMESTAMP);
        } catch (SQLDataException e) {
            throw new DateTimeException("a date with a zero in it", e);
        }
        if (moment == null && result.getString(index) != null) {
            throw new DateTimeException("a date of zeros");
        }
        return moment instanceof LocalDateTime utc && kind == DataType.Kind.TIMESTAMPTZ
                ? utc.atOffset(ZoneOffset.UTC)
                : moment;
    }

    @Override
    public void close() throws SQLException {
        if (ended) {
            super.close();
        } else {
            // Closing the result would first read all the rest of it.
            connection.abort(Runnable::run);
        }
    }
}

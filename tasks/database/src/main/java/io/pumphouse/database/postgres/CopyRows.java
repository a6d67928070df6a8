package io.pumphouse.database.postgres;

import static io.pumphouse.database.postgres.BigEndian.getInt;
import static io.pumphouse.database.postgres.BigEndian.getLong;
import static io.pumphouse.database.postgres.BigEndian.getShort;
import static java.util.Objects.requireNonNull;

import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.database.BatchMaker;
import io.pumphouse.database.Reals;
import io.pumphouse.database.postgres.PostgresTypes.Wire;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** A PostgreSQL query read by binary COPY. The server runs ahead only as far as the socket's buffer. */
final class CopyRows extends BatchMaker {
    private final Connection connection;
    private final Wire[] wires;
    private final CopyOut copy;
    private int headerBytes = BinaryCopyEncoder.HEADER.length;

    CopyRows(Connection connection, String query, ResultSetMetaData columns, Origin origin) throws SQLException {
        super(PostgresTypes.schemaOf(columns), origin);
        this.connection = connection;
        this.wires = wires(columns);
        // The line break ends any comment.
        String sql = "copy (" + query + "\n) to stdout (format binary)";
        this.copy = connection.unwrap(PGConnection.class).getCopyAPI().copyOut(sql);
    }

    static boolean canRead(ResultSetMetaData columns) throws SQLException {
        return !Arrays.asList(wires(columns)).contains(Wire.NONE);
    }

    private static Wire[] wires(ResultSetMetaData columns) throws SQLException {
        Wire[] wires = new Wire[columns.getColumnCount()];
        for (int i = 0; i < wires.length; i++) {
            wires[i] = PostgresTypes.wireOf(columns.getColumnTypeName(i + 1));
        }
        return wires;
    }

    @Override
    protected int readRow(Vector[] vectors, int row) throws SQLException {
        // The server sends one message for each row, and the header with the first.
        byte[] bytes = requireNonNull(copy.readFromCopy());
        int at = headerBytes;
        headerBytes = 0;
        if (getShort(bytes, at) < 0) {
            // Takes the server's last word, which may yet be an error.
            copy.readFromCopy();
            return -1;
        }
        at += Short.BYTES;
        for (int column = 0; column < vectors.length; column++) {
            int length = getInt(bytes, at);
            at += Integer.BYTES;
            if (length < 0) {
                vectors[column].setNull(row);
            } else if (read(wires[column], bytes, at, length, vectors[column], row)) {
                at += length;
            } else {
                throw cannotHold(row, column);
            }
        }
        return bytes.length;
    }

    private static boolean read(Wire wire, byte[] bytes, int at, int length, Vector into, int row) {
        if (into instanceof LongVector values) {
            long value = switch (wire) {
                case BOOLEAN -> bytes[at];
                case SMALLINT -> getShort(bytes, at);
                case INT -> getInt(bytes, at);
                case DATE -> getInt(bytes, at) + PostgresTypes.EPOCH_DAY;
                case TIMESTAMP -> getLong(bytes, at) + PostgresTypes.EPOCH_MICROS;
                default -> getLong(bytes, at);
            };
            values.set(row, value);
            return holds(values.type(), value);
        }
        if (into instanceof BytesVector values) {
            // A jsonb starts with its format's version.
            values.set(row, bytes, wire == Wire.JSONB ? at + 1 : at, at + length);
            return true;
        }
        if (into instanceof DoubleVector values) {
            values.set(
                    row,
                    wire == Wire.REAL
                            ? Reals.widen(Float.intBitsToFloat(getInt(bytes, at)))
                            : Double.longBitsToDouble(getLong(bytes, at)));
            return true;
        }
        return Numerics.read(bytes, at, length, (DecimalVector) into, row);
    }

    @Override
    public void close() throws SQLException {
        if (copy.isActive()) {
            // Hanging up is the only quick way to stop the server.
            connection.close();
        }
    }
}

package io.pumphouse.database.postgres;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.Table;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.database.Reals;
import io.pumphouse.database.StoredTable;
import io.pumphouse.database.StoredTable.NativeType;
import io.pumphouse.database.TableWriter;
import io.pumphouse.database.postgres.PostgresTypes.Wire;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.util.ServerErrorMessage;

/** Loads a PostgreSQL table by COPY. */
final class CopyWriter implements TableWriter {
    // Past the driver's own buffer, so it goes straight to the socket; small enough to stay in both sides' caches.
    private static final int SEND_BYTES = 64 * 1024;
    // The server reports a bad row only when its COPY ends, and until then we must remember where each row came from.
    private static final int ROWS_PER_COPY = 1 << 19;
    private static final int MOST_NUMERIC_DIGITS = 131_072;
    private static final int MOST_NUMERIC_PLACES = 16_383;
    private static final int LONGEST_NAME_BYTES = 63;

    private final Connection connection;
    private final StoredTable table;
    private final List<Table.TableColumn> columns;
    private final NativeType[] types;
    private final CopyEncoder encoder;
    private final CopyLines lines = new CopyLines();
    private final long longestCopyNanos;
    private @Nullable CopyIn copy;
    private long copyStarted;

    /** No COPY goes on for much more than {@code longestCopy}, which tells a slow load from an abandoned one. */
    CopyWriter(Connection connection, StoredTable table, List<Table.TableColumn> columns, Duration longestCopy) {
        this.longestCopyNanos = longestCopy.toNanos();
        this.connection = connection;
        this.table = table;
        this.columns = columns;
        types = new NativeType[columns.size()];
        Wire[] wires = new Wire[columns.size()];
        for (int i = 0; i < wires.length; i++) {
            types[i] = table.nativeType(columns.get(i));
            wires[i] = PostgresTypes.wireOf(types[i].name());
        }
        encoder = Arrays.asList(wires).contains(Wire.NONE) ? new TextCopyEncoder() : new BinaryCopyEncoder(wires);
    }

    @Override
    public void write(Batch batch) throws SQLException {
        if (batch.size() == 0) {
            return;
        }
        Vector[] vectors = batch.vectors().toArray(new Vector[0]);
        for (int column = 0; column < types.length; column++) {
            check(batch, column);
        }
        if (lines.count() == 0) {
            encoder.writeHeader();
        }
        lines.add(batch);
        for (int row = 0; row < batch.size(); row++) {
            encoder.writeRow(vectors, row);
            if (encoder.size >= SEND_BYTES) {
                send();
            }
        }
        if (lines.count() >= ROWS_PER_COPY || (copy != null && System.nanoTime() - copyStarted > longestCopyNanos)) {
            flush();
        }
    }

    @Override
    public void flush() throws SQLException {
        if (lines.count() == 0) {
            return;
        }
        encoder.writeTrailer();
        CopyIn ending = send();
        long stored;
        try {
            stored = ending.endCopy();
        } catch (SQLException e) {
            ServerErrorMessage server = PostgresErrors.fromServer(e);
            // P0001 is a trigger's RAISE.
            if (server == null
                    || (PostgresErrors.classify(e) != ErrorCode.ROW_REFUSED && !"P0001".equals(e.getSQLState()))) {
                throw e;
            }
            throw table.refusal(lines.locate(server, table.name().name(), columns), PostgresErrors.reason(e));
        }
        copy = null;
        if (stored != lines.count()) {
            throw table.refusal(
                    lines.all(),
                    "it stored " + stored + " of " + lines.count() + " rows; look for a trigger that skips rows");
        }
        lines.clear();
    }

    @Override
    public void close() throws SQLException {
        if (copy != null && copy.isActive()) {
            try {
                copy.cancelCopy();
            } catch (SQLException e) {
                // The driver would make a rollback wait for the COPY to end.
                connection.close();
            }
        }
    }

    private CopyIn send() throws SQLException {
        if (copy == null) {
            String sql = "copy " + table.target(columns) + " from stdin (format " + encoder.format() + ")";
            copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
            copyStarted = System.nanoTime();
        }
        copy.writeToCopy(encoder.buffer, 0, encoder.size);
        encoder.size = 0;
        return copy;
    }

    /** Refuses what the column would alter in silence, where its type in our terms cannot say so. */
    private void check(Batch batch, int column) {
        Vector vector = batch.vector(column);
        DataType type = columns.get(column).type();
        if (vector.type().kind() != type.kind()) {
            // The server would take the bytes of one type for those of another.
            throw new IllegalArgumentException("a vector of " + vector.type() + " for " + columns.get(column));
        }
        IntPredicate fits = switch (types[column].name()) {
            case "int2" -> row -> (short) ((LongVector) vector).get(row) == ((LongVector) vector).get(row);
            case "float4" -> row -> Reals.holds(((DoubleVector) vector).get(row));
            case "name" -> row -> ((BytesVector) vector).length(row) <= LONGEST_NAME_BYTES;
            case "numeric" -> type.precision() > 0 ? null : row -> fits((DecimalVector) vector, row, types[column]);
            default -> null;
        };
        for (int row = 0; fits != null && row < batch.size(); row++) {
            if (!vector.isNull(row) && !fits.test(row)) {
                throw table.refusal(
                        batch.locate(row, columns.get(column).name()),
                        "its column of type " + types[column].name() + " cannot hold "
                                + RowErrors.quote(vector.text(row))
                                + " unchanged; mend the value, or widen the column");
            }
        }
    }

    private static boolean fits(DecimalVector values, int row, NativeType type) {
        int places = PostgresTypes.numericScale(type);
        if (values.isCompact(row) && values.scale(row) <= places) {
            return true;
        }
        BigDecimal value = values.get(row);
        return value.scale() <= MOST_NUMERIC_PLACES
                && value.precision() - value.scale() <= MOST_NUMERIC_DIGITS
                && (value.signum() == 0 || value.stripTrailingZeros().scale() <= places);
    }
}

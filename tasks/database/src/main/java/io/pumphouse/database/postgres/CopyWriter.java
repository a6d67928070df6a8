package io.pumphouse.database.postgres;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.connection.Table.TableColumn;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.database.Dialect;
import io.pumphouse.database.StoredTable;
import io.pumphouse.database.StoredTable.NativeType;
import io.pumphouse.database.Workbench;
import io.pumphouse.database.load.ColumnLimits;
import io.pumphouse.database.load.Refusal;
import io.pumphouse.database.load.TableWriter;
import io.pumphouse.database.postgres.PostgresTypes.Wire;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.util.ServerErrorMessage;

/** Loads a PostgreSQL table by COPY. */
final class CopyWriter implements TableWriter {
    // Past the driver's own buffer, so it goes straight to the socket; small enough to stay in both sides' caches.
    private static final int SEND_BYTES = 64 * 1024;
    private static final int MOST_NUMERIC_DIGITS = 131_072;
    private static final int MOST_NUMERIC_PLACES = 16_383;
    private static final int LONGEST_NAME_BYTES = 63;

    private final Dialect dialect;
    private final Connection connection;
    private final StoredTable table;
    private final List<TableColumn> columns;
    private final ColumnLimits limits;
    private final CopyEncoder encoder;
    private final String sql;
    private @Nullable CopyIn copy;
    private int lines;

    CopyWriter(Workbench bench, StoredTable table, List<TableColumn> columns) {
        this.dialect = bench.dialect();
        this.connection = bench.connection();
        this.table = table;
        this.columns = columns;
        limits = new ColumnLimits(table, columns, CopyWriter::limitOf);
        Wire[] wires = new Wire[columns.size()];
        for (int i = 0; i < wires.length; i++) {
            wires[i] = PostgresTypes.wireOf(table.nativeType(columns.get(i)).name());
        }
        encoder = Arrays.asList(wires).contains(Wire.NONE) ? new TextCopyEncoder() : new BinaryCopyEncoder(wires);
        sql = "copy " + table.target(columns, bench.dialect()) + " from stdin (format " + encoder.format() + ")";
    }

    @Override
    public void screen(Batch batch, RowErrors errors) {
        limits.screen(batch, errors);
    }

    @Override
    public void write(Batch batch) throws SQLException {
        Vector[] vectors = batch.vectors().toArray(new Vector[0]);
        if (lines == 0) {
            encoder.writeHeader();
        }
        lines += batch.size();
        for (int row = 0; row < batch.size(); row++) {
            encoder.writeRow(vectors, row);
            if (encoder.size >= SEND_BYTES) {
                send();
            }
        }
    }

    @Override
    public List<Refusal> flush() throws SQLException {
        encoder.writeTrailer();
        CopyIn ending = send();
        long stored;
        try {
            stored = ending.endCopy();
        } catch (SQLException e) {
            ServerErrorMessage server = PostgresErrors.fromServer(e);
            if (server == null || !PostgresErrors.isAboutRow(e)) {
                throw e;
            }
            throw refusal(server, e);
        }
        copy = null;
        if (stored != lines) {
            throw Refusal.skipped(stored, lines);
        }
        lines = 0;
        return List.of();
    }

    @Override
    public void abandon() throws SQLException {
        if (copy != null && copy.isActive()) {
            try {
                copy.cancelCopy();
            } catch (SQLException e) {
                // The driver would make a rollback wait for the COPY to end.
                connection.close();
            }
        }
        copy = null;
        lines = 0;
        encoder.size = 0;
    }

    private CopyIn send() throws SQLException {
        if (copy == null) {
            copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
        }
        copy.writeToCopy(encoder.buffer, 0, encoder.size);
        encoder.size = 0;
        return copy;
    }

    /** The server names no line for what it checks at the end, such as a foreign key. */
    private SQLException refusal(ServerErrorMessage error, SQLException failure) {
        // "COPY t, line 3, column c", whose words are in the server's language.
        Matcher context = Pattern.compile("COPY [^\\n]{0,9}?"
                        + Pattern.quote(table.name().name()) + "[,、] ?\\D{0,12}(\\d+)(?:, \\S+ (.*))?")
                .matcher(requireNonNullElse(error.getWhere(), ""));
        if (!context.find()) {
            return Refusal.of(failure, Refusal.UNKNOWN_ROW, dialect);
        }
        String column = error.getColumn();
        String rest = requireNonNullElse(context.group(2), "");
        for (TableColumn candidate : columns) {
            if (rest.equals(candidate.name()) || rest.startsWith(candidate.name() + ":")) {
                column = candidate.name();
            }
        }
        return new Refusal(Integer.parseInt(context.group(1)) - 1, column, dialect.reason(failure));
    }

    private static ColumnLimits.@Nullable Limit limitOf(NativeType type) {
        return switch (type.name()) {
            case "int2" -> (values, row) -> (short) ((LongVector) values).get(row) == ((LongVector) values).get(row);
            case "float4" -> ColumnLimits.REAL;
            case "name" -> (values, row) -> ((BytesVector) values).length(row) <= LONGEST_NAME_BYTES;
            case "numeric" ->
                PostgresTypes.typeOf(type).precision() > 0
                        ? null
                        : (values, row) -> fits((DecimalVector) values, row, type);
            default -> null;
        };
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

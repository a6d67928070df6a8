package io.pumphouse.database.mariadb;

import io.pumphouse.api.connection.Table.TableColumn;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.database.StoredTable;
import io.pumphouse.database.Workbench;
import io.pumphouse.database.load.ColumnLimits;
import io.pumphouse.database.load.Refusal;
import io.pumphouse.database.load.TableWriter;
import java.io.ByteArrayInputStream;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Loads a MariaDB table by LOAD DATA LOCAL. That turns errors into warnings even in strict mode, and stores some other
 * value or skips the row; so any warning counts as a refusal, which the caller undoes.
 */
final class LoadDataWriter implements TableWriter {
    private static final int SEND_BYTES = 4 << 20;
    private static final int UNSAFE_FOR_REPLICATION = 1592;
    private static final Pattern AT_ROW = Pattern.compile(" at row (\\d+)$");

    private final Workbench bench;
    private final ColumnLimits limits;
    private final String sql;
    private byte[] buffer = new byte[16 * 1024];
    private int size;
    private int buffered;
    private int sent;

    LoadDataWriter(Workbench bench, StoredTable table, List<TableColumn> columns, ColumnLimits limits) {
        this.bench = bench;
        this.limits = limits;
        StringJoiner fields = new StringJoiner(", ", " (", ")");
        StringJoiner decoded = new StringJoiner(", ", " set ", "").setEmptyValue("");
        // If one column goes through a variable all do, or the server would renumber an AUTO_INCREMENT of 0.
        boolean decodes =
                columns.stream().anyMatch(column -> !decoding(table, column).equals("%s"));
        for (int i = 0; i < columns.size(); i++) {
            String name = bench.dialect().quote(columns.get(i).name());
            fields.add(decodes ? "@pumphouse" + i : name);
            if (decodes) {
                decoded.add(name + " = " + decoding(table, columns.get(i)).formatted("@pumphouse" + i));
            }
        }
        // In hex, which reads the same whether or not the server takes backslashes as escapes.
        sql = "load data local infile 'rows' into table " + table.sql() + " character set utf8mb4"
                + " fields terminated by x'09' escaped by x'5c' lines terminated by x'0a'" + fields + decoded;
    }

    private static String decoding(StoredTable table, TableColumn column) {
        if (column.type().kind() == DataType.Kind.BINARY) {
            return "unhex(%s)";
        }
        return table.nativeType(column).name().equalsIgnoreCase("bit") ? "%s + 0" : "%s";
    }

    @Override
    public void screen(Batch batch, RowErrors errors) {
        limits.screen(batch, errors);
    }

    @Override
    public void write(Batch batch) throws SQLException {
        BytesVector[] texts = new BytesVector[batch.schema().size()];
        Arrays.setAll(texts, column -> spell(batch.vector(column)));
        for (int row = 0; row < batch.size(); row++) {
            for (int column = 0; column < texts.length; column++) {
                append(texts[column], row, column + 1 == texts.length ? '\n' : '\t');
            }
        }
        buffered += batch.size();
        if (size >= SEND_BYTES) {
            send();
        }
    }

    private static BytesVector spell(Vector values) {
        Vector plain = values;
        DataType.Kind kind = values.type().kind();
        if (kind == DataType.Kind.BOOLEAN || kind == DataType.Kind.TIMESTAMPTZ) {
            // The server takes neither 'true' nor a zone, and the session is in UTC.
            plain = new LongVector(kind == DataType.Kind.BOOLEAN ? DataType.INT : DataType.TIMESTAMP, values.size());
            for (int row = 0; row < values.size(); row++) {
                plain.copy(row, values, row);
            }
        }
        return kind == DataType.Kind.STRING
                ? (BytesVector) values
                : (BytesVector)
                        Conversions.between(plain.type(), DataType.STRING, null).apply(plain, new RowErrors());
    }

    private void append(BytesVector values, int row, char after) {
        int room = 2 * values.length(row) + 3;
        if (room > buffer.length - size) {
            buffer = Arrays.copyOf(buffer, Math.max(Math.addExact(size, room), 2 * buffer.length));
        }
        if (values.isNull(row)) {
            buffer[size++] = '\\';
            buffer[size++] = 'N';
        } else {
            byte[] data = values.data();
            for (int at = values.start(row); at < values.end(row); at++) {
                if (data[at] == '\\' || data[at] == '\t' || data[at] == '\n') {
                    buffer[size++] = '\\';
                }
                buffer[size++] = data[at];
            }
        }
        buffer[size++] = (byte) after;
    }

    private void send() throws SQLException {
        try (Statement statement = bench.connection().createStatement()) {
            MariaDbDriver.feed(statement, new ByteArrayInputStream(buffer, 0, size));
            int stored = statement.executeUpdate(sql);
            for (SQLWarning warning = statement.getWarnings(); warning != null; warning = warning.getNextWarning()) {
                if (warning.getErrorCode() != UNSAFE_FOR_REPLICATION) {
                    throw refusal(String.valueOf(warning.getMessage()));
                }
            }
            if (stored != buffered) {
                throw Refusal.skipped(stored, buffered);
            }
        } catch (SQLException e) {
            throw Refusal.of(e, Refusal.UNKNOWN_ROW, bench.dialect());
        }
        sent += buffered;
        buffered = 0;
        size = 0;
    }

    private Refusal refusal(String warning) {
        Matcher row = AT_ROW.matcher(warning);
        return row.find()
                ? new Refusal(sent + Integer.parseInt(row.group(1)) - 1, null, warning.substring(0, row.start()))
                : new Refusal(Refusal.UNKNOWN_ROW, null, warning);
    }

    @Override
    public List<Refusal> flush() throws SQLException {
        if (buffered > 0) {
            send();
        }
        sent = 0;
        return List.of();
    }

    @Override
    public void abandon() {
        size = 0;
        buffered = 0;
        sent = 0;
    }
}

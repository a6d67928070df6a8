package io.pumphouse.files.parquet;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DataType.Kind;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.records.Days;
import io.pumphouse.files.records.Limits;
import io.pumphouse.files.records.Records;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A file's rows in order. Lists, maps and structs come as JSON text, and any other type that has no match as text. */
final class ParquetRecords implements Records {
    private static final String FILE = " from read_parquet(?, hive_partitioning = false)";
    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\(\\d+,\\d+\\)");
    private static final Pattern NESTED = Pattern.compile("(?s)(STRUCT|MAP|UNION|TUPLE|VARIANT).*|.*]");

    private final LocalFile file;
    private final Connection connection;
    private final List<Column> columns = new ArrayList<>();
    private final long total;
    private final ResultSet rows;
    private long number;

    private record Selected(DataType type, String sql) {}

    static Records open(LocalFile file) {
        try {
            Connection connection = DuckDb.open(null);
            try {
                return new ParquetRecords(file, connection);
            } catch (SQLException | RuntimeException e) {
                connection.close();
                throw e;
            }
        } catch (SQLException e) {
            throw failure(file, e);
        }
    }

    private ParquetRecords(LocalFile file, Connection connection) throws SQLException {
        this.file = file;
        this.connection = connection;
        // DuckDB would round these to doubles.
        if (count("select count(*) from parquet_schema(?) where precision > " + DataType.MAX_PRECISION) > 0) {
            throw InputFiles.failure(
                    ErrorCode.LIMIT_EXCEEDED,
                    file,
                    "a decimal column has over " + DataType.MAX_PRECISION + " digits, which is the limit; narrow it");
        }
        total = count("select num_rows from parquet_file_metadata(?)");
        Map<String, String> types = new LinkedHashMap<>();
        try (ResultSet described = query("select column_name, column_type from (describe select *" + FILE + ")")) {
            while (described.next()) {
                types.put(described.getString(1), described.getString(2));
            }
        }
        Limits.checkColumns(file, types.size());
        List<String> selection = new ArrayList<>();
        for (Map.Entry<String, String> column : types.entrySet()) {
            Selected selected = select(DuckDb.identifier(column.getKey()), column.getValue());
            columns.add(new Column(column.getKey(), selected.type()));
            selection.add(selected.sql());
        }
        rows = query("select " + String.join(", ", selection) + FILE);
    }

    /** The statement closes with the connection. */
    private ResultSet query(String sql) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        statement.setString(1, DuckDb.patternOf(file.path()));
        return statement.executeQuery();
    }

    private long count(String sql) throws SQLException {
        try (ResultSet result = query(sql)) {
            return result.next() ? result.getLong(1) : 0;
        }
    }

    private Selected select(String column, String type) throws SQLException {
        Selected text = new Selected(DataType.STRING, column + "::varchar");
        if (type.endsWith("_NS") && !NESTED.matcher(type).matches()) {
            String finer = " where epoch_ns(" + column + ") % 1000 <> 0";
            if (count("select count(*)" + FILE + finer) > 0) {
                return text;
            }
        }
        // Infinity has no number of its own, and must not pass for null.
        String moment = "case when " + column + " in ('infinity', '-infinity') then " + Long.MAX_VALUE + " else ";
        String micros = type.endsWith("_NS") ? "epoch_ns(" + column + ") // 1000" : "epoch_us(" + column + ")";
        return switch (type) {
            case "BOOLEAN" -> new Selected(DataType.BOOLEAN, column + "::bigint");
            case "TINYINT", "SMALLINT", "INTEGER", "UTINYINT", "USMALLINT" ->
                new Selected(DataType.INT, column + "::bigint");
            case "BIGINT", "UINTEGER" -> new Selected(DataType.LONG, column + "::bigint");
            case "UBIGINT" -> new Selected(DataType.decimal(20, 0), column + "::decimal(20,0)");
            // Widening 1.1 would give 1.100000023841858.
            case "FLOAT" -> new Selected(DataType.DOUBLE, column + "::varchar::double");
            case "DOUBLE" -> new Selected(DataType.DOUBLE, column);
            case "DATE" -> new Selected(DataType.DATE, moment + column + " - date '1970-01-01' end");
            case "TIME", "TIME_NS" -> new Selected(DataType.TIME, micros);
            case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" ->
                new Selected(DataType.TIMESTAMP, moment + micros + " end");
            case "TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ_NS" ->
                new Selected(DataType.TIMESTAMPTZ, moment + micros + " end");
            case "UUID" -> new Selected(DataType.UUID, column);
            case "BLOB" -> new Selected(DataType.BINARY, column);
            default -> {
                if (DECIMAL.matcher(type).matches()) {
                    yield new Selected(DataType.parse(type), column);
                }
                yield NESTED.matcher(type).matches()
                        ? new Selected(DataType.STRING, "to_json(" + column + ")::varchar")
                        : text;
            }
        };
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public long advance() {
        try {
            if (rows.next()) {
                return ++number;
            }
        } catch (SQLException e) {
            throw failure(file, e);
        }
        if (number != total) {
            throw InputFiles.damaged(file, "it counts " + total + " rows, and " + number + " can be read");
        }
        return 0;
    }

    @Override
    public void read(int column, Vector into, int row) {
        int index = column + 1;
        try {
            if (into instanceof LongVector longs) {
                longs.set(row, checked(rows.getLong(index), into.type().kind()));
            } else if (into instanceof DoubleVector doubles) {
                doubles.set(row, rows.getDouble(index));
            } else {
                into.setBoxed(row, into.type().kind() == Kind.BINARY ? rows.getBytes(index) : rows.getObject(index));
            }
            if (rows.wasNull()) {
                into.setNull(row);
            }
        } catch (SQLException e) {
            throw failure(file, e);
        }
    }

    private static long checked(long value, Kind kind) {
        if (kind == Kind.DATE) {
            Days.checked(value);
        } else if (kind == Kind.TIME) {
            Days.microsOfDay(Math.floorDiv(value, 1000));
        } else if (kind.hasTimeOfDay()) {
            Days.checked(Math.floorDiv(value, LongVector.MICROS_PER_DAY));
        }
        return value;
    }

    private static PumphouseException failure(LocalFile file, SQLException cause) {
        String reason = DuckDb.reason(cause, file);
        // A streamed result does not always pass on why it failed.
        return InputFiles.damaged(file, reason.endsWith("Invalid result set") ? "it is not whole Parquet" : reason);
    }

    @Override
    public double progress() {
        return (double) number / total;
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(file, e);
        }
    }
}

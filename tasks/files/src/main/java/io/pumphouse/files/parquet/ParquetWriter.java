package io.pumphouse.files.parquet;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.measure.Measure;
import io.pumphouse.files.measure.MeasuredFile;
import io.pumphouse.files.measure.SpooledRows;
import io.pumphouse.files.records.Scratch;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Fills a temporary DuckDB table, and has it copied out. */
final class ParquetWriter implements MeasuredFile {
    private final LocalFile file;

    ParquetWriter(LocalFile file) {
        this.file = file;
    }

    @Override
    public void write(List<Measure> columns, SpooledRows rows, Scratch scratch) throws IOException {
        String definitions = columns.stream()
                .map(column -> DuckDb.identifier(column.column().name()) + " " + typeOf(column))
                .collect(Collectors.joining(", "));
        Path copy = scratch.newFile();
        try (DuckDBConnection connection = DuckDb.open(scratch.newFile());
                Statement statement = connection.createStatement()) {
            statement.execute("set force_compression = 'uncompressed'");
            statement.execute("create table staged (" + definitions + ")");
            try (DuckDBAppender appender = connection.createAppender(DuckDBConnection.DEFAULT_SCHEMA, "staged")) {
                rows.replay((vectors, size) -> {
                    for (int row = 0; row < size; row++) {
                        appender.beginRow();
                        for (int i = 0; i < vectors.size(); i++) {
                            append(appender, vectors.get(i), row, columns.get(i));
                        }
                        appender.endRow();
                    }
                });
                // Closing would flush too, but hides a failure.
                appender.flush();
            }
            statement.execute("copy staged to '" + copy.toString().replace("'", "''") + "' (format parquet)");
        } catch (SQLException e) {
            throw InputFiles.failure(
                    ErrorCode.IO_FAILED,
                    file,
                    "the file cannot be written (" + DuckDb.reason(e, file) + "); check the temporary folder's room");
        }
        try (OutputStream output = Files.newOutputStream(file.path())) {
            Files.copy(copy, output);
        }
    }

    private static String typeOf(Measure column) {
        return switch (column.kind()) {
            case LONG -> "bigint";
            case DECIMAL -> isTooWide(column) ? "varchar" : "decimal(" + digits(column) + "," + column.places() + ")";
            case STRING, CELL -> "varchar";
            case BINARY -> "blob";
            case BOOLEAN, INT, DOUBLE, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, UUID ->
                column.kind().toString();
        };
    }

    /** With no declared size it is one of two, so that one day's file is likely to have the next day's types. */
    private static int digits(Measure column) {
        if (column.column().type().precision() > 0) {
            return column.digits();
        }
        return column.digits() <= DecimalVector.COMPACT_DIGITS ? DecimalVector.COMPACT_DIGITS : DataType.MAX_PRECISION;
    }

    private static boolean isTooWide(Measure column) {
        return column.digits() > DataType.MAX_PRECISION;
    }

    private static DuckDBAppender append(DuckDBAppender appender, Vector values, int row, Measure column)
            throws SQLException {
        if (values.isNull(row)) {
            return appender.appendNull();
        }
        long whole = values instanceof LongVector longs ? longs.get(row) : 0;
        return switch (column.kind()) {
            case BOOLEAN -> appender.append(whole != 0);
            case INT -> appender.append((int) whole);
            case LONG -> appender.append(whole);
            case DOUBLE -> appender.append(((DoubleVector) values).get(row));
            case DECIMAL ->
                isTooWide(column)
                        ? appender.append(values.text(row))
                        : appender.append(((DecimalVector) values).get(row).setScale(column.places()));
            case DATE -> appender.appendEpochDays((int) whole);
            case TIME -> appender.appendDayMicros(whole);
            case TIMESTAMP, TIMESTAMPTZ -> appender.appendEpochMicros(whole);
            case UUID -> appender.append((UUID) values.boxed(row));
            case BINARY -> appender.append((byte[]) values.boxed(row));
            case STRING, CELL -> appender.append(((BytesVector) values).string(row));
        };
    }
}

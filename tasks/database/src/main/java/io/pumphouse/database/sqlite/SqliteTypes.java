package io.pumphouse.database.sqlite;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Schema;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sqlite.core.CoreStatement;

/** SQLite enforces no declared type, so we do. It only derives from each an affinity, by which it converts values. */
final class SqliteTypes {
    // The word TEXT in it keeps SQLite from turning the value into a double.
    private static final String EXACT_DECIMAL = "DECIMAL_TEXT";
    private static final Pattern DECLARED =
            Pattern.compile("([^(]*?)\\s*(?:\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\).*)?");

    private SqliteTypes() {}

    static DataType typeOf(@Nullable String declared) {
        Matcher parts = DECLARED.matcher(requireNonNullElse(declared, "").toUpperCase(Locale.ROOT));
        if (!parts.matches()) {
            return DataType.CELL;
        }
        String name = parts.group(1);
        int size = parts.group(2) == null ? -1 : Integer.parseInt(parts.group(2));
        int scale = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
        int places = size < 0 ? DataType.MICROSECOND_SCALE : Math.min(size, DataType.MICROSECOND_SCALE);
        return switch (name) {
            case "BOOLEAN", "BOOL" -> DataType.BOOLEAN;
            case "INT", "INT2", "INT4", "TINYINT", "SMALLINT", "MEDIUMINT" -> DataType.INT;
            case "INTEGER", "BIGINT", "INT8", "UNSIGNED BIG INT" -> DataType.LONG;
            case "REAL", "FLOAT", "FLOAT4", "FLOAT8", "DOUBLE", "DOUBLE PRECISION" -> DataType.DOUBLE;
            case "DECIMAL", "NUMERIC", EXACT_DECIMAL ->
                size > 0 && size <= DataType.MAX_PRECISION && scale <= size
                        ? DataType.decimal(size, scale)
                        : DataType.DECIMAL;
            case "DATE" -> DataType.DATE;
            case "TIME" -> new DataType(DataType.Kind.TIME, 0, places);
            case "TIMESTAMP", "DATETIME" -> new DataType(DataType.Kind.TIMESTAMP, 0, places);
            case "TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE" -> new DataType(DataType.Kind.TIMESTAMPTZ, 0, places);
            case "UUID" -> DataType.UUID;
            case "BLOB" -> DataType.BINARY;
            default -> hasTextAffinity(name) ? DataType.string(Math.max(0, size)) : DataType.CELL;
        };
    }

    static boolean hasTextAffinity(String declared) {
        String name = declared.toUpperCase(Locale.ROOT);
        return !name.contains("INT") && (name.contains("CHAR") || name.contains("CLOB") || name.contains("TEXT"));
    }

    /** Whether SQLite turns text that looks like a number into one. */
    static boolean hasNumericAffinity(String declared) {
        return !declared.isEmpty()
                && !hasTextAffinity(declared)
                && !declared.toUpperCase(Locale.ROOT).contains("BLOB");
    }

    static String nameOf(DataType type) {
        String spelt = type.toString().toUpperCase(Locale.ROOT);
        return switch (type.kind()) {
            case STRING, CELL -> type.precision() == 0 ? "TEXT" : "VARCHAR(" + type.precision() + ")";
            case LONG -> "BIGINT";
            case DECIMAL -> spelt.replace("DECIMAL", EXACT_DECIMAL);
            case BINARY -> "BLOB";
            case BOOLEAN, INT, DOUBLE, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, UUID -> spelt;
        };
    }

    static Schema schemaOf(PreparedStatement query) throws SQLException {
        // Past JDBC, whose metadata guesses an expression's type from its first row.
        return ((CoreStatement) query).pointer.safeRun((database, statement) -> {
            List<Column> columns = new ArrayList<>();
            for (int i = 0; i < database.column_count(statement); i++) {
                columns.add(
                        new Column(database.column_name(statement, i), typeOf(database.column_decltype(statement, i))));
            }
            return new Schema(columns);
        });
    }
}

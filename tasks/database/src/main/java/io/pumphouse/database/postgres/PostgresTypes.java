package io.pumphouse.database.postgres;

import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.database.StoredTable.NativeType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** PostgreSQL's types beside ours. */
final class PostgresTypes {
    /** PostgreSQL counts from 2000-01-01. */
    static final long EPOCH_DAY = 10_957;

    static final long EPOCH_MICROS = EPOCH_DAY * LongVector.MICROS_PER_DAY;

    // Lengths and precisions are stored with this added.
    private static final int HEADER = 4;
    private static final int LONGEST_VARCHAR = 10_485_760;
    private static final int MONEY_DIGITS = 19;

    /** The layouts of binary COPY. */
    enum Wire {
        BOOLEAN,
        SMALLINT,
        INT,
        LONG,
        REAL,
        DOUBLE,
        NUMERIC,
        DATE,
        TIMESTAMP,
        BYTES,
        JSONB,
        /** Only the server can parse or print it. */
        NONE
    }

    private PostgresTypes() {}

    static Wire wireOf(String name) {
        return switch (name) {
            case "bool" -> Wire.BOOLEAN;
            case "int2", "smallserial" -> Wire.SMALLINT;
            case "int4", "serial" -> Wire.INT;
            case "int8", "bigserial", "time" -> Wire.LONG;
            case "float4" -> Wire.REAL;
            case "float8" -> Wire.DOUBLE;
            case "numeric" -> Wire.NUMERIC;
            case "date" -> Wire.DATE;
            case "timestamp", "timestamptz" -> Wire.TIMESTAMP;
            case "text", "varchar", "bpchar", "name", "json", "uuid", "bytea" -> Wire.BYTES;
            case "jsonb" -> Wire.JSONB;
            default -> Wire.NONE;
        };
    }

    static DataType typeOf(NativeType type) {
        if (type.name().equals("money")) {
            // As text, the server would round 12.345 and take 12,50 for 1250.
            return DataType.decimal(MONEY_DIGITS, 2);
        }
        int modifier = type.modifier();
        if (modifier < 0) {
            return typeOf(type.name(), 0, DataType.MICROSECOND_SCALE);
        }
        return type.name().equals("numeric")
                ? typeOf(type.name(), (modifier - HEADER) >> 16, numericScale(type))
                : typeOf(type.name(), modifier - HEADER, modifier);
    }

    /** The places that a numeric keeps. It is negative if the type rounds to tens or more. */
    static int numericScale(NativeType type) {
        // A signed field of 11 bits.
        return type.modifier() < 0 ? Integer.MAX_VALUE : (type.modifier() - HEADER) << 21 >> 21;
    }

    static Schema schemaOf(ResultSetMetaData result) throws SQLException {
        List<Column> columns = new ArrayList<>();
        for (int i = 1; i <= result.getColumnCount(); i++) {
            DataType type = typeOf(result.getColumnTypeName(i), result.getPrecision(i), result.getScale(i));
            columns.add(new Column(result.getColumnLabel(i), type));
        }
        return new Schema(columns);
    }

    private static DataType typeOf(String name, int precision, int scale) {
        return switch (name) {
            case "bool" -> DataType.BOOLEAN;
            case "int2", "int4", "smallserial", "serial" -> DataType.INT;
            case "int8", "bigserial" -> DataType.LONG;
            case "float4", "float8" -> DataType.DOUBLE;
            case "numeric" ->
                precision > 0 && precision <= DataType.MAX_PRECISION && scale >= 0 && scale <= precision
                        ? DataType.decimal(precision, scale)
                        : DataType.DECIMAL;
            case "varchar", "bpchar" -> DataType.string(precision > LONGEST_VARCHAR ? 0 : precision);
            case "date" -> DataType.DATE;
            case "time" -> new DataType(DataType.Kind.TIME, 0, scale);
            case "timestamp" -> new DataType(DataType.Kind.TIMESTAMP, 0, scale);
            case "timestamptz" -> new DataType(DataType.Kind.TIMESTAMPTZ, 0, scale);
            case "uuid" -> DataType.UUID;
            case "bytea" -> DataType.BINARY;
            default -> DataType.STRING;
        };
    }

    static String nameOf(DataType.Kind kind) {
        return switch (kind) {
            case STRING, CELL -> "varchar";
            case BOOLEAN -> "bool";
            case INT -> "int4";
            case LONG -> "int8";
            case DOUBLE -> "float8";
            case DECIMAL -> "numeric";
            case BINARY -> "bytea";
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, UUID -> kind.toString();
        };
    }

    static String nameOf(DataType type) {
        String spelt = type.toString();
        int limits = spelt.indexOf('(');
        if (limits < 0) {
            return type.kind() == DataType.Kind.STRING ? "text" : nameOf(type.kind());
        }
        return nameOf(type.kind()) + spelt.substring(limits);
    }
}

package io.pumphouse.database.standard;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.database.load.ColumnLimits;
import java.math.BigDecimal;
import java.sql.Types;
import java.util.UUID;

/** The types that most databases share, by their names in lower case. */
public final class StandardTypes {
    /** What a decimal with no precision is created as, where the database has no such type. */
    public static final DataType WIDE_DECIMAL = DataType.decimal(DataType.MAX_PRECISION, 10);

    // From here on a length is a driver's way of saying that there is no limit.
    private static final int ENDLESS = 1_000_000_000;

    private StandardTypes() {}

    /** A type that is not known is text, which the database parses and prints. */
    public static DataType typeOf(String name, int precision, int scale) {
        int places = scale < 0 ? DataType.MICROSECOND_SCALE : Math.min(scale, DataType.MICROSECOND_SCALE);
        return switch (name) {
            case "boolean", "bit" -> DataType.BOOLEAN;
            case "tinyint", "smallint", "mediumint", "int", "integer" -> DataType.INT;
            case "bigint" -> DataType.LONG;
            case "real", "float", "double" -> DataType.DOUBLE;
            case "decimal", "numeric" ->
                precision > 0 && precision <= DataType.MAX_PRECISION && scale >= 0 && scale <= precision
                        ? DataType.decimal(precision, scale)
                        : DataType.DECIMAL;
            case "char", "varchar", "nchar", "nvarchar" ->
                DataType.string(precision < 0 || precision >= ENDLESS ? 0 : precision);
            case "date" -> DataType.DATE;
            case "time" -> new DataType(DataType.Kind.TIME, 0, places);
            case "timestamp" -> new DataType(DataType.Kind.TIMESTAMP, 0, places);
            case "timestamptz" -> new DataType(DataType.Kind.TIMESTAMPTZ, 0, places);
            case "uuid" -> DataType.UUID;
            case "binary", "varbinary", "longvarbinary", "blob" -> DataType.BINARY;
            default -> DataType.STRING;
        };
    }

    public static String decimalName(DataType type) {
        return (type.precision() == 0 ? WIDE_DECIMAL : type).toString();
    }

    /** For a decimal column too wide for our types to describe, which still rounds to its own places. */
    public static ColumnLimits.Limit places(int most) {
        return (values, row) -> {
            BigDecimal value = ((DecimalVector) values).get(row);
            return value.signum() == 0 || value.stripTrailingZeros().scale() <= most;
        };
    }

    static int jdbcCode(DataType.Kind kind) {
        return switch (kind) {
            case STRING, CELL, UUID -> Types.VARCHAR;
            case BOOLEAN -> Types.BOOLEAN;
            case INT -> Types.INTEGER;
            case LONG -> Types.BIGINT;
            case DOUBLE -> Types.DOUBLE;
            case DECIMAL -> Types.DECIMAL;
            case DATE -> Types.DATE;
            case TIME -> Types.TIME;
            case TIMESTAMP, TIMESTAMPTZ -> Types.TIMESTAMP;
            case BINARY -> Types.VARBINARY;
        };
    }
}

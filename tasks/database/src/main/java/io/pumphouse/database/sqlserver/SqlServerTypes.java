package io.pumphouse.database.sqlserver;

import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.database.StoredTable.NativeType;
import io.pumphouse.database.load.ColumnLimits;
import io.pumphouse.database.standard.StandardTypes;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** SQL Server's types beside ours. */
final class SqlServerTypes {
    static final int LONGEST_NVARCHAR = 4000;

    private static final int UTF8_CODE_PAGE = 65_001;
    private static final long MICROS_PER_MILLI = 1_000;
    private static final long MICROS_PER_MINUTE = 60 * LongVector.MICROS_PER_SECOND;

    private SqlServerTypes() {}

    static DataType typeOf(String name, int precision, int scale) {
        return switch (name) {
            case "money", "smallmoney" -> DataType.decimal(precision, scale);
            case "datetime", "datetime2", "smalldatetime" -> StandardTypes.typeOf("timestamp", precision, scale);
            case "datetimeoffset" -> StandardTypes.typeOf("timestamptz", precision, scale);
            case "uniqueidentifier" -> DataType.UUID;
            // Its TIMESTAMP is a row's version.
            case "image", "timestamp", "geometry", "geography", "hierarchyid" -> DataType.BINARY;
            default -> StandardTypes.typeOf(name, precision, scale);
        };
    }

    static String nameOf(DataType type) {
        return switch (type.kind()) {
            // A temporary table would otherwise have the server's collation, which cannot be compared with another.
            case STRING, CELL ->
                "nvarchar(" + (type.precision() == 0 || type.precision() > LONGEST_NVARCHAR ? "max" : type.precision())
                        + ") collate database_default";
            case BOOLEAN -> "bit";
            case LONG -> "bigint";
            case DOUBLE -> "float";
            case DECIMAL -> StandardTypes.decimalName(type);
            case TIME -> "time(" + type.scale() + ")";
            case TIMESTAMP -> "datetime2(" + type.scale() + ")";
            case TIMESTAMPTZ -> "datetimeoffset(" + type.scale() + ")";
            case UUID -> "uniqueidentifier";
            case BINARY -> "varbinary(max)";
            case INT, DATE -> type.toString();
        };
    }

    /** The modifier is the code page of a column that has one, and else its size in bytes. */
    static ColumnLimits.@Nullable Limit limitOf(NativeType type) {
        return switch (type.name()) {
            case "real" -> ColumnLimits.FINITE_REAL;
            case "float" -> ColumnLimits.FINITE;
            // It counts in 300ths of a second, so its milliseconds end in 0, 3 or 7.
            case "datetime" ->
                (values, row) -> {
                    int last = Math.floorMod(((LongVector) values).get(row) / MICROS_PER_MILLI, 10);
                    return last == 0 || last == 3 || last == 7;
                };
            case "smalldatetime" -> (values, row) -> ((LongVector) values).get(row) % MICROS_PER_MINUTE == 0;
            case "char", "varchar", "text" -> inCodePage(type.modifier());
            // The driver refuses these itself, with an error that cannot be told from a fault.
            case "nchar", "nvarchar" ->
                type.modifier() < 0
                        ? null
                        : (values, row) -> 2 * ((BytesVector) values).length(row) <= type.modifier()
                                || 2 * ((BytesVector) values).string(row).length() <= type.modifier();
            case "binary", "varbinary" ->
                type.modifier() < 0 ? null : (values, row) -> ((BytesVector) values).length(row) <= type.modifier();
            default -> null;
        };
    }

    /** The server would store a question mark, or a letter that looks alike. */
    private static ColumnLimits.@Nullable Limit inCodePage(int codePage) {
        if (codePage <= 0 || codePage == UTF8_CODE_PAGE) {
            return null;
        }
        String windows = "windows-" + codePage;
        CharsetEncoder encoder = Charset.forName(Charset.isSupported(windows) ? windows : "cp" + codePage)
                .newEncoder();
        return (values, row) -> encoder.canEncode(((BytesVector) values).string(row));
    }
}

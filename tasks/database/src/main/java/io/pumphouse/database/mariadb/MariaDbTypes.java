package io.pumphouse.database.mariadb;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.database.StoredTable.NativeType;
import io.pumphouse.database.load.ColumnLimits;
import io.pumphouse.database.standard.StandardTypes;
import java.math.BigDecimal;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** MariaDB's types beside ours. */
final class MariaDbTypes {
    private static final int UNSIGNED_LONG_DIGITS = 20;
    private static final int UUID_LENGTH = 36;
    // A row holds 65,535 bytes of VARCHAR in all, at four bytes a character.
    private static final int LONGEST_VARCHAR = 768;

    private MariaDbTypes() {}

    static DataType typeOf(String name, int precision, int scale) {
        String bare = name.replace(" unsigned", "");
        return switch (name.equals(bare) || !bare.matches("int|integer|bigint") ? bare : name) {
            case "int unsigned", "integer unsigned" -> DataType.LONG;
            case "bigint unsigned" -> DataType.decimal(UNSIGNED_LONG_DIGITS, 0);
            case "year" -> DataType.INT;
            case "wide decimal" -> DataType.DECIMAL;
            case "bit" -> precision > 1 ? DataType.BINARY : DataType.BOOLEAN;
            case "datetime" -> StandardTypes.typeOf("timestamp", precision, scale);
            case "timestamp" -> StandardTypes.typeOf("timestamptz", precision, scale);
            case "tinyblob", "mediumblob", "longblob", "geometry", "point", "linestring", "polygon" -> DataType.BINARY;
            default -> StandardTypes.typeOf(bare, precision, scale);
        };
    }

    static String nameOf(DataType type, boolean hasUuid) {
        return switch (type.kind()) {
            case STRING, CELL ->
                type.precision() == 0 || type.precision() > LONGEST_VARCHAR
                        ? "longtext"
                        : "varchar(" + type.precision() + ")";
            case LONG -> "bigint";
            case DECIMAL -> StandardTypes.decimalName(type);
            case TIME -> "time(" + type.scale() + ")";
            case TIMESTAMP -> "datetime(" + type.scale() + ")";
            // Without the word, an older server makes it NOT NULL and sets it at every update.
            case TIMESTAMPTZ -> "timestamp(" + type.scale() + ") null";
            case UUID -> hasUuid ? "uuid" : "char(" + UUID_LENGTH + ")";
            case BINARY -> "longblob";
            case BOOLEAN, INT, DOUBLE, DATE -> type.toString();
        };
    }

    /** The modifier is the places that the column rounds to, where it names them. */
    static ColumnLimits.@Nullable Limit limitOf(NativeType type) {
        int places = type.modifier();
        ColumnLimits.Limit keepsPlaces = (values, row) -> places < 0
                || BigDecimal.valueOf(((DoubleVector) values).get(row))
                                .stripTrailingZeros()
                                .scale()
                        <= places;
        return switch (type.name().replace(" unsigned", "")) {
            case "float" ->
                (values, row) -> ColumnLimits.FINITE_REAL.allows(values, row) && keepsPlaces.allows(values, row);
            case "double" ->
                (values, row) -> ColumnLimits.FINITE.allows(values, row) && keepsPlaces.allows(values, row);
            case "wide decimal" -> StandardTypes.places(places);
            // It would take 24 for 2024.
            case "year" -> (values, row) -> ((LongVector) values).get(row) > 99;
            default -> null;
        };
    }
}

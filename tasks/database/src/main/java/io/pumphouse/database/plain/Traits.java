package io.pumphouse.database.plain;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.database.standard.StandardTypes;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;

/**
 * What a driver says of its database.
 *
 * @param sizes the greatest precision of each JDBC type that it has
 */
record Traits(String product, String quote, UnaryOperator<String> folding, Map<Integer, Long> sizes, boolean hasUuid) {
    /** Until there has been a connection. */
    static final Traits ASSUMED = new Traits("this database", "\"", UnaryOperator.identity(), Map.of(), false);

    private static final int UUID_LENGTH = 36;
    private static final int LONG_DIGITS = 19;

    static Traits of(DatabaseMetaData database) throws SQLException {
        Map<Integer, Long> sizes = new HashMap<>();
        boolean hasUuid = false;
        try (ResultSet type = database.getTypeInfo()) {
            while (type.next()) {
                hasUuid |= type.getString("TYPE_NAME").equalsIgnoreCase("uuid");
                sizes.putIfAbsent(type.getInt("DATA_TYPE"), type.getLong("PRECISION"));
            }
        }
        UnaryOperator<String> folding = UnaryOperator.identity();
        if (database.storesUpperCaseIdentifiers()) {
            folding = name -> name.toUpperCase(Locale.ROOT);
        } else if (database.storesLowerCaseIdentifiers()) {
            folding = name -> name.toLowerCase(Locale.ROOT);
        }
        String quote = database.getIdentifierQuoteString().strip();
        return new Traits(database.getDatabaseProductName(), quote.isEmpty() ? "\"" : quote, folding, sizes, hasUuid);
    }

    /** Standard SQL's name for a type, or for the nearest one that the database has. */
    String typeName(DataType type) {
        return switch (type.kind()) {
            case STRING, CELL ->
                type.precision() == 0 ? longest("varchar", Types.VARCHAR) : "varchar(" + type.precision() + ")";
            case BOOLEAN -> sizes.containsKey(Types.BOOLEAN) || sizes.containsKey(Types.BIT) ? "boolean" : "smallint";
            case INT -> "integer";
            case LONG -> sizes.containsKey(Types.BIGINT) ? "bigint" : "decimal(" + LONG_DIGITS + ")";
            case DOUBLE -> "double precision";
            case DECIMAL -> StandardTypes.decimalName(type);
            case DATE -> "date";
            case TIME, TIMESTAMP -> type.kind() + "(" + type.scale() + ")";
            case TIMESTAMPTZ -> "timestamp(" + type.scale() + ") with time zone";
            case UUID -> hasUuid ? "uuid" : "char(" + UUID_LENGTH + ")";
            case BINARY -> "blob";
        };
    }

    private String longest(String name, int code) {
        long size = sizes.getOrDefault(code, 0L);
        return size > 0 ? name + "(" + size + ")" : name;
    }
}

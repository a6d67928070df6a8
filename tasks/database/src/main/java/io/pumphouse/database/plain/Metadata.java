package io.pumphouse.database.plain;

import io.pumphouse.api.connection.Table;
import io.pumphouse.api.connection.TableListing;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.database.ForeignKey;
import io.pumphouse.database.StoredTable;
import io.pumphouse.database.StoredTable.NativeType;
import io.pumphouse.database.TableName;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database's catalog, as any driver gives it. */
final class Metadata {
    private static final Set<String> SYSTEM_SCHEMAS = Set.of("information_schema", "pg_catalog", "sys", "system");
    private static final Set<String> KINDS = Set.of("TABLE", "BASE TABLE", "VIEW");

    private Metadata() {}

    /** What {@link StandardTypes#typeOf} calls a type, from its JDBC code and its name in the database. */
    static String typeName(int code, String name) {
        if (name.equalsIgnoreCase("uuid") || name.equalsIgnoreCase("decfloat")) {
            return name.toLowerCase(Locale.ROOT);
        }
        return Stream.of(JDBCType.values())
                .filter(type -> type.getVendorTypeNumber() == code)
                .map(type -> type == JDBCType.TIMESTAMP_WITH_TIMEZONE ? "timestamptz" : type.getName())
                .findFirst()
                .orElse("other")
                .toLowerCase(Locale.ROOT);
    }

    static List<TableListing> listing(Connection connection) throws SQLException {
        List<TableListing> tables = new ArrayList<>();
        try (ResultSet row = connection.getMetaData().getTables(connection.getCatalog(), null, "%", null)) {
            while (row.next()) {
                String schema = row.getString("TABLE_SCHEM");
                String name = row.getString("TABLE_NAME");
                String kind = row.getString("TABLE_TYPE");
                if (KINDS.contains(kind)
                        && !SYSTEM_SCHEMAS.contains(String.valueOf(schema).toLowerCase(Locale.ROOT))) {
                    tables.add(new TableListing(
                            schema, name, kind.equals("VIEW") ? TableListing.Kind.VIEW : TableListing.Kind.TABLE));
                }
            }
        }
        return tables;
    }

    static List<TableName> tables(Connection connection, boolean everySchema) throws SQLException {
        String current = connection.getSchema();
        return listing(connection).stream()
                .filter(table -> everySchema || Objects.equals(table.schema(), current))
                .map(table -> new TableName(everySchema ? table.schema() : null, table.name()))
                .toList();
    }

    static StoredTable describe(Connection connection, TableName name, PlainDialect dialect) throws SQLException {
        StoredTable.Builder table = new StoredTable.Builder(dialect, name);
        String schema = schemaOf(connection, name);
        try (ResultSet row = connection.getMetaData().getColumns(connection.getCatalog(), schema, name.name(), "%")) {
            while (row.next()) {
                // The names were taken as patterns, in which an underscore matches anything.
                if (Objects.equals(schema, row.getString("TABLE_SCHEM"))
                        && name.name().equals(row.getString("TABLE_NAME"))) {
                    addColumn(table, row, dialect);
                }
            }
        }
        return table.build(false);
    }

    private static void addColumn(StoredTable.Builder table, ResultSet row, PlainDialect dialect) throws SQLException {
        String column = row.getString("COLUMN_NAME");
        String name = typeName(row.getInt("DATA_TYPE"), row.getString("TYPE_NAME"));
        int precision = row.getInt("COLUMN_SIZE");
        int digits = row.getInt("DECIMAL_DIGITS");
        int scale = row.wasNull() ? -1 : digits;
        boolean nullable = row.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls;
        boolean filled = row.getString("COLUMN_DEF") != null || "YES".equals(row.getString("IS_AUTOINCREMENT"));
        Table.Fill given = filled ? Table.Fill.DEFAULT : Table.Fill.NONE;
        boolean computed =
                !"YES".equals(row.getString("IS_AUTOINCREMENT")) && "YES".equals(row.getString("IS_GENERATEDCOLUMN"));
        DataType type = dialect.typeOf(name, precision, scale);
        // Only a decimal too wide for our types needs its places kept.
        NativeType stored =
                new NativeType(name, type.equals(DataType.DECIMAL) && !name.equals("decfloat") ? scale : -1);
        table.add(column, type, stored, nullable, computed ? Table.Fill.COMPUTED : given);
    }

    static List<ForeignKey> cascadingFrom(Connection connection, TableName table) throws SQLException {
        Map<List<Object>, ForeignKey> keys = new LinkedHashMap<>();
        String schema = schemaOf(connection, table);
        try (ResultSet row = connection.getMetaData().getExportedKeys(connection.getCatalog(), schema, table.name())) {
            while (row.next()) {
                TableName child = new TableName(row.getString("FKTABLE_SCHEM"), row.getString("FKTABLE_NAME"));
                int rule = row.getInt("DELETE_RULE");
                if (rule != DatabaseMetaData.importedKeyNoAction
                        && rule != DatabaseMetaData.importedKeyRestrict
                        && !child.equals(new TableName(schema, table.name()))) {
                    ForeignKey.add(
                            keys,
                            child,
                            String.valueOf(row.getString("FK_NAME")),
                            row.getString("FKCOLUMN_NAME"),
                            row.getString("PKCOLUMN_NAME"));
                }
            }
        }
        return List.copyOf(keys.values());
    }

    private static @Nullable String schemaOf(Connection connection, TableName table) throws SQLException {
        return table.schema() == null ? connection.getSchema() : table.schema();
    }
}

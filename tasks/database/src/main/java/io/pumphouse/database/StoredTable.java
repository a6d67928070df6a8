package io.pumphouse.database;

import io.pumphouse.api.connection.Table;
import io.pumphouse.api.connection.Table.TableColumn;
import io.pumphouse.api.rows.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * A table as it was found.
 *
 * @param sql its name as the database's SQL spells it
 * @param nativeTypes the database's own type for each column
 */
public record StoredTable(TableName name, String sql, Table table, List<NativeType> nativeTypes, boolean isView) {
    /** Its modifier is a further fact, such as the length and scale as the database packs them; -1 for none. */
    public record NativeType(String name, int modifier) {}

    public NativeType nativeType(TableColumn column) {
        for (int i = 0; i < nativeTypes.size(); i++) {
            if (table.columns().get(i).name().equals(column.name())) {
                return nativeTypes.get(i);
            }
        }
        throw new IllegalArgumentException(table.name() + " has no column " + column.name());
    }

    /** The table and these columns, as INSERT and COPY name them. */
    public String target(List<TableColumn> columns, SqlSpelling dialect) {
        StringJoiner target = new StringJoiner(", ", sql + " (", ")");
        for (TableColumn column : columns) {
            target.add(dialect.quote(column.name()));
        }
        return target.toString();
    }

    public static boolean hasIdentity(List<TableColumn> columns) {
        return columns.stream().anyMatch(column -> column.fill() == Table.Fill.IDENTITY);
    }

    /** Gathers a table's columns in order. */
    public static final class Builder {
        private final SqlSpelling dialect;
        private final TableName name;
        private final List<TableColumn> columns = new ArrayList<>();
        private final List<NativeType> types = new ArrayList<>();

        public Builder(SqlSpelling dialect, TableName name) {
            this.dialect = dialect;
            this.name = name;
        }

        public Builder add(String column, DataType type, NativeType nativeType, boolean nullable, Table.Fill fill) {
            columns.add(new TableColumn(column, type, nullable, fill));
            types.add(nativeType);
            return this;
        }

        public StoredTable build(boolean isView) {
            Table table = new Table(name.toString(), List.copyOf(columns));
            return new StoredTable(name, dialect.nameOf(name), table, List.copyOf(types), isView);
        }
    }
}

package io.pumphouse.database;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.Table;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A table as it was found.
 *
 * @param nativeTypes the database's own type for each column
 */
public record StoredTable(TableName name, Table table, List<NativeType> nativeTypes, boolean isView) {
    /** Its modifier is the length, precision or scale, packed as the database packs it; -1 for none. */
    public record NativeType(String name, int modifier) {}

    public NativeType nativeType(Table.TableColumn column) {
        for (int i = 0; i < nativeTypes.size(); i++) {
            if (table.columns().get(i).name().equals(column.name())) {
                return nativeTypes.get(i);
            }
        }
        throw new IllegalArgumentException(table.name() + " has no column " + column.name());
    }

    /** The table and these columns, as INSERT and COPY name them. */
    public String target(List<Table.TableColumn> columns) {
        StringJoiner target = new StringJoiner(", ", name.sql() + " (", ")");
        for (Table.TableColumn column : columns) {
            target.add(TableName.quote(column.name()));
        }
        return target.toString();
    }

    public PumphouseException refusal(@Nullable Location where, String reason) {
        return new PumphouseException(
                ErrorCode.ROW_REFUSED, where, "table " + table.name() + " refused the row: " + reason);
    }
}

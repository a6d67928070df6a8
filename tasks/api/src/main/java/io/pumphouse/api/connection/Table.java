package io.pumphouse.api.connection;

import io.pumphouse.api.rows.DataType;
import java.util.List;

/**
 * A table as its database describes it.
 *
 * @param name for people to read; SQL takes {@link DatabaseSession#sqlName}
 */
public record Table(String name, List<TableColumn> columns) {
    /**
     * One of its columns.
     *
     * @param type holds the column's limits too: a value of this type is stored unchanged. {@code cell} means that
     *     the column has no type of its own, and takes a vector of any type.
     */
    public record TableColumn(String name, DataType type, boolean nullable, Fill fill) {}

    /** What happens to a column that a load gives no value for. */
    public enum Fill {
        /** It has no default. */
        NONE,
        /** A default or an identity fills it. */
        DEFAULT,
        /** The database numbers the rows in it, unless a load insists on its own values. */
        IDENTITY,
        /** The database always computes it, and it cannot be written. */
        COMPUTED
    }
}

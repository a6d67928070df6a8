package io.pumphouse.database.load;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.Table.TableColumn;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.database.Reals;
import io.pumphouse.database.StoredTable;
import io.pumphouse.database.StoredTable.NativeType;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What columns would alter in silence or cannot be sent, where their types in our terms do not say so. */
public final class ColumnLimits {
    /** A test of values that are not null. */
    public interface Limit {
        boolean allows(Vector values, int row);
    }

    public static final Limit REAL = (values, row) -> Reals.holds(((DoubleVector) values).get(row));
    public static final Limit FINITE = (values, row) -> Double.isFinite(((DoubleVector) values).get(row));
    public static final Limit FINITE_REAL = (values, row) -> FINITE.allows(values, row) && REAL.allows(values, row);

    private final StoredTable table;
    private final List<TableColumn> columns;
    private final @Nullable Limit[] limits;

    /** {@code limitOf} gives null for a type that needs no test. */
    public ColumnLimits(StoredTable table, List<TableColumn> columns, Function<NativeType, @Nullable Limit> limitOf) {
        this.table = table;
        this.columns = columns;
        limits = new Limit[columns.size()];
        for (int i = 0; i < limits.length; i++) {
            limits[i] = limitOf.apply(table.nativeType(columns.get(i)));
        }
    }

    public void screen(Batch batch, RowErrors errors) {
        for (int i = 0; i < limits.length; i++) {
            TableColumn column = columns.get(i);
            Vector values = batch.vector(i);
            if (values.type().kind() != column.type().kind()) {
                // The server would take the bytes of one type for those of another.
                throw new IllegalArgumentException("a vector of " + values.type() + " for " + column);
            }
            Limit limit = limits[i];
            for (int row = 0; limit != null && row < batch.size(); row++) {
                if (!values.isNull(row) && !limit.allows(values, row)) {
                    errors.add(
                            row,
                            ErrorCode.ROW_REFUSED,
                            column.name(),
                            "its column of type " + table.nativeType(column).name() + " cannot hold "
                                    + RowErrors.quote(values.text(row))
                                    + " unchanged; mend the value, or widen the column");
                }
            }
        }
    }
}

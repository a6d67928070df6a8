package io.pumphouse.database.sqlserver;

import static java.util.Objects.requireNonNull;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import io.pumphouse.api.connection.Table.TableColumn;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Vector;
import java.sql.Types;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Batches as a bulk copy reads them. Dates and times go as ISO text for the server to parse, since the driver would
 * pass them through this machine's time zone.
 */
final class BulkRows implements ISQLServerBulkData {
    private static final long serialVersionUID = 1L;
    private static final int LONGEST_SPELLING = 40;

    private final transient List<TableColumn> columns;
    private final transient Iterator<Batch> batches;
    private transient @Nullable Batch batch;
    private int row;

    BulkRows(List<TableColumn> columns, List<Batch> batches) {
        this.columns = columns;
        this.batches = batches.iterator();
    }

    @Override
    public Set<Integer> getColumnOrdinals() {
        return IntStream.rangeClosed(1, columns.size()).boxed().collect(Collectors.toCollection(LinkedHashSet::new));
    }

    @Override
    public String getColumnName(int column) {
        return columns.get(column - 1).name();
    }

    @Override
    public int getColumnType(int column) {
        return switch (type(column).kind()) {
            case STRING, CELL -> Types.NVARCHAR;
            case BOOLEAN -> Types.BIT;
            case INT -> Types.INTEGER;
            case LONG -> Types.BIGINT;
            case DOUBLE -> Types.DOUBLE;
            case DECIMAL -> Types.DECIMAL;
            case BINARY -> Types.VARBINARY;
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, UUID -> Types.VARCHAR;
        };
    }

    /** A length beyond the longest that a type can state makes the driver send it as MAX. */
    @Override
    public int getPrecision(int column) {
        int stated = type(column).precision();
        return switch (getColumnType(column)) {
            // Twice, since a character may take two units.
            case Types.NVARCHAR -> stated == 0 ? Integer.MAX_VALUE : 2 * stated;
            case Types.VARBINARY -> Integer.MAX_VALUE;
            case Types.VARCHAR -> LONGEST_SPELLING;
            default -> stated;
        };
    }

    @Override
    public int getScale(int column) {
        return type(column).kind() == DataType.Kind.DECIMAL ? type(column).scale() : 0;
    }

    @Override
    public boolean next() {
        row++;
        while (batch == null || row >= batch.size()) {
            if (!batches.hasNext()) {
                return false;
            }
            batch = batches.next();
            row = 0;
        }
        return true;
    }

    @Override
    public @Nullable Object[] getRowData() {
        @Nullable Object[] values = new Object[columns.size()];
        for (int i = 0; i < values.length; i++) {
            Vector vector = requireNonNull(batch).vector(i);
            values[i] = getColumnType(i + 1) == Types.VARCHAR ? vector.text(row) : vector.boxed(row);
        }
        return values;
    }

    private DataType type(int column) {
        return columns.get(column - 1).type();
    }
}

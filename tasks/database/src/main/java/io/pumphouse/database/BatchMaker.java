package io.pumphouse.database;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.convert.Dates;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Fills batches from a result's rows, one row at a time. */
public abstract class BatchMaker implements Rows {
    private final Schema schema;
    private final Origin origin;
    private long rowsRead;
    private int capacity = Batch.TARGET_ROWS;
    private boolean ended;

    protected BatchMaker(Schema schema, Origin origin) {
        this.schema = schema;
        this.origin = origin;
    }

    /** Reads the next row into the vectors. Returns roughly how many bytes it holds, or -1 at the end. */
    protected abstract int readRow(Vector[] vectors, int row) throws SQLException;

    protected Vector allocate(int column, int size) {
        return Vector.allocate(schema.column(column).type(), size);
    }

    /** Turns a vector from {@link #allocate} into one of its column's type. */
    protected Vector complete(int column, Vector vector) {
        return vector;
    }

    @Override
    public final Schema schema() {
        return schema;
    }

    @Override
    public final @Nullable Batch next() throws SQLException {
        if (ended) {
            return null;
        }
        Vector[] vectors = new Vector[schema.size()];
        for (int column = 0; column < vectors.length; column++) {
            vectors[column] = allocate(column, capacity);
        }
        int size = 0;
        for (long bytes = 0; size < capacity && bytes < Batch.TARGET_BYTES; size++) {
            int rowBytes = readRow(vectors, size);
            if (rowBytes < 0) {
                ended = true;
                break;
            }
            bytes += rowBytes;
        }
        if (size == 0) {
            return null;
        }
        for (int column = 0; column < vectors.length; column++) {
            vectors[column].shrink(size);
            vectors[column] = complete(column, vectors[column]);
        }
        Batch batch = Batch.numbered(schema, Arrays.asList(vectors), origin, rowsRead + 1, size);
        rowsRead += size;
        capacity = Math.min(Batch.TARGET_ROWS, 2 * size);
        return batch;
    }

    /** A failure at a cell of the batch that is being filled. */
    protected final PumphouseException failure(ErrorCode code, int row, int column, String problem) {
        return new PumphouseException(
                code, origin.at(rowsRead + row + 1, schema.column(column).name()), problem);
    }

    protected final PumphouseException cannotHold(int row, int column) {
        return failure(
                ErrorCode.OUT_OF_RANGE,
                row,
                column,
                "the value is infinite, NaN or out of range, so no "
                        + schema.column(column).type()
                        + " can hold it; use a query that replaces it or casts it to text");
    }

    /** Databases also have infinite dates, years past 9999 and the time 24:00. */
    protected static boolean holds(DataType type, long value) {
        return switch (type.kind()) {
            case DATE -> Dates.isInRange(value);
            case TIME -> value < LongVector.MICROS_PER_DAY;
            case TIMESTAMP, TIMESTAMPTZ -> Dates.isInRange(Math.floorDiv(value, LongVector.MICROS_PER_DAY));
            default -> true;
        };
    }
}

package io.pumphouse.api.phase;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import java.math.BigDecimal;

/** A row that a phase can read. The same object moves on to the next row, so a phase keeps values and not the row. */
public final class SourceRow {
    private Batch batch;
    private int row;

    public SourceRow(Batch batch, int row) {
        this.batch = batch;
        this.row = row;
    }

    void moveTo(Batch newBatch, int newRow) {
        batch = newBatch;
        row = newRow;
    }

    Batch batch() {
        return batch;
    }

    int row() {
        return row;
    }

    public Schema schema() {
        return batch.schema();
    }

    /** Its number in the file or query that it came from. */
    public long number() {
        return batch.rowNumber(row);
    }

    /** A cell that its source knows for a number or a boolean comes as one, and any other as a string. */
    public Value get(int column) {
        if (!(batch.vector(column) instanceof CellVector cells)) {
            return batch.vector(column).value(row);
        }
        if (cells.isNull(row)) {
            return Value.of(null);
        }
        String text = cells.string(row);
        return switch (cells.kind(row)) {
            case TEXT, TEMPORAL -> Value.of(text);
            case NUMBER -> new Value(DataType.DECIMAL, new BigDecimal(text));
            case BOOLEAN -> new Value(DataType.BOOLEAN, Boolean.valueOf(text));
            case ERROR ->
                throw new PumphouseException(
                        ErrorCode.BAD_VALUE,
                        null,
                        "column '" + schema().column(column).name() + "' holds the spreadsheet error " + text
                                + "; mend the cell, or list the error under the column's 'nulls'");
        };
    }
}

package io.pumphouse.expression;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One evaluation over one batch: what kernels read, and where they report bad rows. */
final class Frame {
    private final Schema schema;
    private final List<Vector> columns;
    private final int size;
    private final Variables variables;
    private final RowErrors errors;
    private final boolean @Nullable [] chosen;

    private Frame(
            Schema schema,
            List<Vector> columns,
            int size,
            Variables variables,
            RowErrors errors,
            boolean @Nullable [] chosen) {
        this.schema = schema;
        this.columns = columns;
        this.size = size;
        this.variables = variables;
        this.errors = errors;
        this.chosen = chosen;
    }

    static Frame of(Batch batch, Variables variables) {
        return new Frame(batch.schema(), batch.vectors(), batch.size(), variables, new RowErrors(), null);
    }

    static Frame scalar(Variables variables) {
        return new Frame(Schema.EMPTY, List.of(), 1, variables, new RowErrors(), null);
    }

    /** The number of rows. Go by this: the vector of a {@link Broadcast} may be longer. */
    int size() {
        return size;
    }

    Vector column(int index) {
        return columns.get(index);
    }

    Variables variables() {
        return variables;
    }

    /** The first problem of each row. */
    RowErrors errors() {
        return errors;
    }

    /** The frame for a branch that only some rows take. The others' values are ignored, and so are their problems. */
    Frame branch(boolean[] rows) {
        boolean[] both = rows.clone();
        for (int row = 0; chosen != null && row < size; row++) {
            both[row] &= chosen[row];
        }
        return new Frame(schema, columns, size, variables, errors, both);
    }

    /** Whether anything depends on the row's value, for kernels whose work is dear enough to skip. */
    boolean needs(int row) {
        return (chosen == null || chosen[row]) && !errors.has(row);
    }

    /** The vector with null in the rows that did not take this branch. */
    Vector onlyChosen(Vector vector) {
        if (chosen == null) {
            return vector;
        }
        int[] rows = new int[size];
        for (int row = 0; row < size; row++) {
            rows[row] = chosen[row] ? row : -1;
        }
        return vector.take(rows);
    }

    void report(int row, ErrorCode code, String problem) {
        if (needs(row)) {
            errors.add(row, code, null, problem);
        }
    }

    /** Reports the problems that were found in a vector, under its name if it is one of the batch's columns. */
    void report(RowErrors found, Vector input) {
        int index = columns.indexOf(input);
        for (RowErrors.RowError error : found.list()) {
            if (needs(error.row())) {
                errors.add(
                        error.row(),
                        error.code(),
                        index < 0 ? null : schema.column(index).name(),
                        error.problem());
            }
        }
    }

    /** Reports a problem and leaves null in place of the result. */
    void fail(Vector output, int row, ErrorCode code, String problem) {
        output.setNull(row);
        report(row, code, problem);
    }
}

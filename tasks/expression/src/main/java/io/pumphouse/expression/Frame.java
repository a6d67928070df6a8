package io.pumphouse.expression;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One evaluation over one batch: what kernels read, and where they report bad rows. */
final class Frame {
    private final List<Vector> columns;
    private final int size;
    private final Variables variables;
    private final RowErrors errors;
    private final boolean @Nullable [] chosen;

    Frame(List<Vector> columns, int size, Variables variables) {
        this(columns, size, variables, new RowErrors(), null);
    }

    private Frame(List<Vector> columns, int size, Variables variables, RowErrors errors, boolean @Nullable [] chosen) {
        this.columns = columns;
        this.size = size;
        this.variables = variables;
        this.errors = errors;
        this.chosen = chosen;
    }

    static Frame scalar(Variables variables) {
        return new Frame(List.of(), 1, variables);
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
        return new Frame(columns, size, variables, errors, both);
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

    /** Reports a problem and leaves null in place of the result. */
    void fail(Vector output, int row, ErrorCode code, String problem) {
        output.setNull(row);
        report(row, code, problem);
    }
}

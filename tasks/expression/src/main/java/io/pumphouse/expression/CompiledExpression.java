package io.pumphouse.expression;

import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.rows.Vector;
import org.jspecify.annotations.Nullable;

/** An expression that is ready to evaluate. Concurrent runs may share it. */
public final class CompiledExpression {
    private final Operand root;
    private final Kernel overRows;
    private final Location location;

    CompiledExpression(Operand root, Location location) {
        this.root = root;
        this.overRows = root.perRow() ? root.kernel() : new Broadcast(root.kernel());
        this.location = location;
    }

    public DataType type() {
        return root.type().data();
    }

    SsisType ssisType() {
        return root.type().base();
    }

    /**
     * Evaluates every row of a batch that has the columns this was compiled for. A row that fails gets null and one
     * entry in {@code errors}.
     *
     * @param column the derived column that those entries name; with none, they name the column that held a bad value
     */
    public Vector evaluate(Batch batch, Variables variables, RowErrors errors, @Nullable String column) {
        Frame frame = Frame.of(batch, variables);
        Vector result = overRows.evaluate(frame);
        if (frame.errors().isEmpty() && result.size() == batch.size()) {
            return result;
        }
        int[] rows = new int[batch.size()];
        for (int row = 0; row < rows.length; row++) {
            rows[row] = row;
        }
        for (RowErrors.RowError error : frame.errors().list()) {
            errors.add(error.row(), error.code(), column == null ? error.column() : column, error.problem());
            rows[error.row()] = -1;
        }
        return result.take(rows);
    }

    /** Evaluates an expression that reads no column, and fails at its location. */
    public Value evaluate(Variables variables) {
        if (root.perRow()) {
            throw new IllegalStateException("the expression at " + location + " reads columns, so it needs a batch");
        }
        Frame frame = Frame.scalar(variables);
        Vector result = root.kernel().evaluate(frame);
        if (!frame.errors().isEmpty()) {
            RowErrors.RowError error = frame.errors().list().get(0);
            throw new PumphouseException(error.code(), location, error.problem());
        }
        return result.value(0);
    }
}

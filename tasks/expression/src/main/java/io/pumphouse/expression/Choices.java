package io.pumphouse.expression;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import java.util.Arrays;

/** Operations that take each row's value from one of several branches, and ignore problems in the others. */
final class Choices {
    private Choices() {}

    static Operand conditional(Call call) {
        Operand condition = call.bool(0);
        Operand[] branches = Coercions.unify(call, 1);
        Operand[] all = {condition, branches[0], branches[1]};
        Kernel[] kernels = Operand.kernels(all);
        Type type = branches[0].type();
        return Operand.lazy(type, frame -> choose(frame, kernels, type.data()), all);
    }

    private static Vector choose(Frame frame, Kernel[] kernels, DataType type) {
        LongVector condition = (LongVector) kernels[0].evaluate(frame);
        boolean[] whenTrue = new boolean[frame.size()];
        boolean[] whenFalse = new boolean[frame.size()];
        for (int row = 0; row < frame.size(); row++) {
            if (!condition.isNull(row)) {
                whenTrue[row] = condition.get(row) != 0;
                whenFalse[row] = !whenTrue[row];
            }
        }
        Vector first = kernels[1].evaluate(frame.branch(whenTrue));
        Vector second = kernels[2].evaluate(frame.branch(whenFalse));
        Vector output = Vector.allocate(type, frame.size());
        for (int row = 0; row < frame.size(); row++) {
            if (condition.isNull(row)) {
                output.setNull(row);
            } else {
                output.copy(row, whenTrue[row] ? first : second, row);
            }
        }
        return output;
    }

    /** The first of the branches, which have one type, that is not null. */
    static Operand firstPresent(Operand... branches) {
        Kernel[] kernels = Operand.kernels(branches);
        Type type = branches[0].type();
        return Operand.lazy(type, frame -> coalesce(frame, kernels, type.data()), branches);
    }

    private static Vector coalesce(Frame frame, Kernel[] branches, DataType type) {
        Vector output = Vector.allocate(type, frame.size());
        boolean[] missing = new boolean[frame.size()];
        Arrays.fill(missing, true);
        int left = missing.length;
        for (int i = 0; i < branches.length && left > 0; i++) {
            Vector values = branches[i].evaluate(i == 0 ? frame : frame.branch(missing));
            left -= fill(missing, values, i == branches.length - 1, output);
        }
        return output;
    }

    private static int fill(boolean[] missing, Vector values, boolean evenWithNull, Vector output) {
        int filled = 0;
        for (int row = 0; row < missing.length; row++) {
            if (missing[row] && (evenWithNull || !values.isNull(row))) {
                output.copy(row, values, row);
                missing[row] = false;
                filled++;
            }
        }
        return filled;
    }
}

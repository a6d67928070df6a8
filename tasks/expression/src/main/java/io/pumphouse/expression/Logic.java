package io.pumphouse.expression;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;

/** Three-valued logic. */
final class Logic {
    private Logic() {}

    /** {@code ||} if a true side decides the result, {@code &&} if a false one does. */
    static Operand either(Call call, boolean deciding) {
        if (deciding
                && call.type(0).isText()
                && call.type(1).isText()
                && !(call.type(0).isCell() && call.type(1).isCell())) {
            throw call.mismatch("'||' means OR; join strings with +");
        }
        Operand[] sides = {call.bool(0), call.bool(1)};
        Kernel[] kernels = Operand.kernels(sides);
        return Operand.lazy(Type.BOOLEAN, frame -> combine(frame, kernels, deciding ? 1 : 0), sides);
    }

    private static Vector combine(Frame frame, Kernel[] sides, long deciding) {
        LongVector left = (LongVector) sides[0].evaluate(frame);
        boolean[] undecided = new boolean[frame.size()];
        for (int row = 0; row < undecided.length; row++) {
            undecided[row] = left.isNull(row) || left.get(row) != deciding;
        }
        LongVector right = (LongVector) sides[1].evaluate(frame.branch(undecided));
        LongVector output = new LongVector(DataType.BOOLEAN, undecided.length);
        for (int row = 0; row < undecided.length; row++) {
            if (!undecided[row] || (!right.isNull(row) && right.get(row) == deciding)) {
                output.set(row, deciding);
            } else if (left.isNull(row) || right.isNull(row)) {
                output.setNull(row);
            } else {
                output.set(row, 1 - deciding);
            }
        }
        return output;
    }

    static Operand not(Call call) {
        Operand.Loop loop = (frame, inputs, output) -> {
            for (int row = 0; row < frame.size(); row++) {
                ((LongVector) output).set(row, 1 - ((LongVector) inputs[0]).get(row));
            }
        };
        return Operand.strict(Type.BOOLEAN, loop, call.bool(0));
    }
}

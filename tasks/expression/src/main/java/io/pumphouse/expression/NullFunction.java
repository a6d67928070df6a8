package io.pumphouse.expression;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;

/** Functions that look at nulls. */
enum NullFunction implements Builtin {
    ISNULL("value"),
    REPLACENULL("value, replacement"),
    COALESCE("value, value, ...");

    private final String parameters;

    NullFunction(String parameters) {
        this.parameters = parameters;
    }

    @Override
    public String parameters() {
        return parameters;
    }

    @Override
    public Operand bind(Call call) {
        if (this == ISNULL) {
            return Operand.of(Type.BOOLEAN, NullFunction::isNull, call.type(0).isCell() ? call.text(0) : call.any(0));
        }
        if (this == REPLACENULL && !call.type(0).isText() && call.literal(1) instanceof String) {
            // SSIS casts the replacement, and packages rely on it: REPLACENULL(shipped, "1900-01-01").
            return Choices.firstPresent(call.any(0), new Cast(call.type(0)).of(call, 1));
        }
        return Choices.firstPresent(Coercions.unify(call, 0));
    }

    private static Vector isNull(Frame frame, Vector[] inputs) {
        LongVector output = new LongVector(DataType.BOOLEAN, frame.size());
        for (int row = 0; row < frame.size(); row++) {
            output.set(row, inputs[0].isNull(row) ? 1 : 0);
        }
        return output;
    }
}

package io.pumphouse.expression;

import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.DataType.Kind;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import java.util.UUID;

/** The six comparisons. Strings compare by code point, so the result is the same on every machine. */
final class Comparison {
    private final long whenLess;
    private final long whenEqual;
    private final long whenGreater;

    private Comparison(Operator operator) {
        String symbol = operator.symbol();
        boolean different = operator == Operator.NOT_EQUAL;
        whenLess = different || symbol.startsWith("<") ? 1 : 0;
        whenEqual = !different && symbol.endsWith("=") ? 1 : 0;
        whenGreater = different || symbol.startsWith(">") ? 1 : 0;
    }

    static Operand bind(Operator operator, Call call) {
        Operand[] sides = sides(call, operator != Operator.EQUAL && operator != Operator.NOT_EQUAL);
        Comparison comparison = new Comparison(operator);
        Operand.Loop loop = switch (sides[0].type().kind()) {
            case BOOLEAN, INT, LONG, DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> comparison::longs;
            case DOUBLE -> comparison::doubles;
            case DECIMAL -> comparison::decimals;
            case STRING, CELL, UUID, BINARY -> comparison::bytes;
        };
        return Operand.strict(Type.BOOLEAN, loop, sides);
    }

    private static Operand[] sides(Call call, boolean ordering) {
        Type left = call.type(0);
        Type right = call.type(1);
        if (ordering && left.isCell() && right.isCell()) {
            throw call.undeclared(0, Kind.DECIMAL);
        }
        if (left.isText() && right.isText()) {
            return new Operand[] {call.text(0), call.text(1)};
        }
        if (left.isInteger() && right.isInteger()) {
            return new Operand[] {call.any(0), call.any(1)};
        }
        if (left.isNumber() && right.isNumber() && left.kind() != Kind.DOUBLE && right.kind() != Kind.DOUBLE) {
            return new Operand[] {call.decimal(0), call.decimal(1)};
        }
        Operand[] sides = Coercions.unify(call, 0);
        if (ordering && left.kind() == Kind.BOOLEAN) {
            throw call.mismatch(call.label() + " cannot order booleans; write a < b && b < c for a range");
        }
        return sides;
    }

    private long outcome(int order) {
        return order < 0 ? whenLess : order == 0 ? whenEqual : whenGreater;
    }

    private void longs(Frame frame, Vector[] inputs, Vector output) {
        LongVector left = (LongVector) inputs[0];
        LongVector right = (LongVector) inputs[1];
        for (int row = 0; row < frame.size(); row++) {
            ((LongVector) output).set(row, outcome(Long.compare(left.get(row), right.get(row))));
        }
    }

    private void doubles(Frame frame, Vector[] inputs, Vector output) {
        DoubleVector left = (DoubleVector) inputs[0];
        DoubleVector right = (DoubleVector) inputs[1];
        for (int row = 0; row < frame.size(); row++) {
            // Adding zero makes -0.0 equal to 0.0.
            ((LongVector) output).set(row, outcome(Double.compare(left.get(row) + 0.0, right.get(row) + 0.0)));
        }
    }

    private void decimals(Frame frame, Vector[] inputs, Vector output) {
        DecimalVector left = (DecimalVector) inputs[0];
        DecimalVector right = (DecimalVector) inputs[1];
        for (int row = 0; row < frame.size(); row++) {
            if (!output.isNull(row)) {
                ((LongVector) output).set(row, outcome(DecimalMath.compare(left, right, row)));
            }
        }
    }

    private void bytes(Frame frame, Vector[] inputs, Vector output) {
        BytesVector left = (BytesVector) inputs[0];
        BytesVector right = (BytesVector) inputs[1];
        for (int row = 0; row < frame.size(); row++) {
            if (!output.isNull(row)) {
                ((LongVector) output).set(row, outcome(compare(left, right, row)));
            }
        }
    }

    // Most values differ in their first bytes, where a plain loop beats Arrays.compareUnsigned.
    private static int compare(BytesVector left, BytesVector right, int row) {
        byte[] leftBytes = left.data();
        byte[] rightBytes = right.data();
        int leftStart = left.start(row);
        int rightStart = right.start(row);
        int shared = Math.min(left.length(row), right.length(row));
        for (int i = 0; i < shared; i++) {
            if (leftBytes[leftStart + i] != rightBytes[rightStart + i]) {
                return Byte.compareUnsigned(leftBytes[leftStart + i], rightBytes[rightStart + i]);
            }
        }
        return left.length(row) - right.length(row);
    }
}

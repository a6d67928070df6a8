package io.pumphouse.expression;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DataType.Kind;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import java.math.BigDecimal;

/** The types of arithmetic, and its kernels for integers and doubles. */
final class Arithmetic {
    private Arithmetic() {}

    static Operand bind(Operator operator, Call call) {
        if (operator == Operator.ADD
                && (call.type(0).kind() == Kind.STRING || call.type(1).kind() == Kind.STRING)) {
            throw call.mismatch("'+' cannot combine " + call.type(0) + " and " + call.type(1)
                    + "; cast one side, as in (DT_WSTR,50)x to join them or (DT_I4)x to add them");
        }
        if (call.type(0).hasDate() || call.type(1).hasDate()) {
            throw call.mismatch(call.label() + " does not work on dates; use DATEADD or DATEDIFF");
        }
        Operand left = call.number(0);
        Operand right = call.number(1);
        SsisType base =
                Coercions.numberType(call, left.type().base(), right.type().base());
        return switch (base.data().kind()) {
            case DOUBLE -> apply(operator, Type.of(base), call.real(0), call.real(1));
            case DECIMAL -> decimal(operator, base, call.decimal(0), call.decimal(1));
            default -> apply(operator, Type.of(base), left, right);
        };
    }

    static Operand integersOnly(Operator operator, Call call) {
        if (operator == Operator.BIT_AND
                && (call.type(0).kind() == Kind.STRING || call.type(1).kind() == Kind.STRING)) {
            throw call.mismatch("'&' works on the bits of integers; join strings with +");
        }
        if (operator != Operator.REMAINDER && call.type(0).kind() == Kind.BOOLEAN) {
            throw call.mismatch(call.label() + " works on the bits of integers; combine conditions with && or ||");
        }
        SsisType left = call.integer(0).type().base();
        SsisType right = call.integer(1).type().base();
        if (operator != Operator.REMAINDER && left.isSigned() != right.isSigned()) {
            throw call.mismatch(
                    call.label() + " cannot mix signed and unsigned integers; cast one to the other's type");
        }
        return apply(operator, Type.of(Coercions.numberType(call, left, right)), call.any(0), call.any(1));
    }

    static Operand negate(Operand number) {
        Type type = number.type();
        Operand zero = Operand.constant(type, type.kind() == Kind.DECIMAL ? BigDecimal.ZERO : (Object) 0L);
        return apply(Operator.SUBTRACT, type, zero, number);
    }

    static Operand complement(Operand integer) {
        SsisType base = integer.type().base();
        long allBits = base.isSigned() || base == SsisType.DT_UI8 ? -1 : base.most();
        return apply(Operator.BIT_XOR, integer.type(), integer, Operand.constant(Type.of(DataType.LONG), allBits));
    }

    private static Operand decimal(Operator operator, SsisType base, Operand left, Operand right) {
        Type a = left.type();
        Type b = right.type();
        Type type;
        if (operator == Operator.DIVIDE || a.isFreeDecimal() || b.isFreeDecimal()) {
            type = Type.DECIMAL;
        } else if (operator == Operator.MULTIPLY) {
            type = Type.decimal(
                    a.wholeDigits() + b.wholeDigits(),
                    a.data().scale() + b.data().scale());
        } else {
            type = Type.decimal(
                    Math.max(a.wholeDigits(), b.wholeDigits()) + 1,
                    Math.max(a.data().scale(), b.data().scale()));
        }
        Operand exact = apply(operator, type, left, right);
        return base == SsisType.DT_CY ? Coercions.to(Type.of(base), exact) : exact;
    }

    private static Operand apply(Operator operator, Type type, Operand left, Operand right) {
        Operand.Loop loop = switch (type.kind()) {
            case DOUBLE -> (frame, inputs, output) -> doubles(operator, type, frame, inputs, (DoubleVector) output);
            case DECIMAL ->
                (frame, inputs, output) -> DecimalMath.apply(operator, frame, inputs, (DecimalVector) output);
            default -> (frame, inputs, output) -> integers(operator, type, frame, inputs, (LongVector) output);
        };
        return Operand.strict(type, loop, left, right);
    }

    private static void integers(Operator operator, Type type, Frame frame, Vector[] inputs, LongVector output) {
        LongVector left = (LongVector) inputs[0];
        LongVector right = (LongVector) inputs[1];
        boolean divides = operator == Operator.DIVIDE || operator == Operator.REMAINDER;
        for (int row = 0; row < frame.size(); row++) {
            if (output.isNull(row)) {
                continue;
            }
            long a = left.get(row);
            long b = right.get(row);
            if (divides && b == 0) {
                divisionByZero(frame, inputs, output, row);
                continue;
            }
            long result = wrapping(operator, a, b);
            if (wrapped(operator, a, b, result) || !type.base().holds(result)) {
                overflow(operator, type, frame, inputs, output, row);
            } else {
                output.set(row, result);
            }
        }
    }

    private static long wrapping(Operator operator, long a, long b) {
        return switch (operator) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case REMAINDER -> a % b;
            case BIT_AND -> a & b;
            case BIT_OR -> a | b;
            default -> a ^ b;
        };
    }

    private static boolean wrapped(Operator operator, long a, long b, long result) {
        return switch (operator) {
            case ADD -> ((a ^ result) & (b ^ result)) < 0;
            case SUBTRACT -> ((a ^ b) & (a ^ result)) < 0;
            case MULTIPLY -> Math.multiplyHigh(a, b) != result >> (Long.SIZE - 1);
            case DIVIDE -> a == Long.MIN_VALUE && b == -1;
            default -> false;
        };
    }

    private static void doubles(Operator operator, Type type, Frame frame, Vector[] inputs, DoubleVector output) {
        for (int row = 0; row < frame.size(); row++) {
            if (output.isNull(row)) {
                continue;
            }
            double a = ((DoubleVector) inputs[0]).get(row);
            double b = ((DoubleVector) inputs[1]).get(row);
            double result = type.base()
                    .round(
                            switch (operator) {
                                case ADD -> a + b;
                                case SUBTRACT -> a - b;
                                case MULTIPLY -> a * b;
                                default -> a / b;
                            });
            if (operator == Operator.DIVIDE && b == 0) {
                divisionByZero(frame, inputs, output, row);
            } else if (Double.isFinite(result)) {
                output.set(row, result);
            } else {
                overflow(operator, type, frame, inputs, output, row);
            }
        }
    }

    static void divisionByZero(Frame frame, Vector[] inputs, Vector output, int row) {
        output.setNull(row);
        if (frame.needs(row)) {
            frame.report(
                    row,
                    ErrorCode.BAD_VALUE,
                    RowErrors.quote(inputs[0].text(row))
                            + " is divided by zero; test the divisor first, as in b == 0 ? 0 : a / b");
        }
    }

    static void overflow(Operator operator, Type type, Frame frame, Vector[] inputs, Vector output, int row) {
        String sum = RowErrors.quote(inputs[0].text(row) + " " + operator.symbol() + " " + inputs[1].text(row));
        String mend =
                type.isInteger() ? "cast one side to a wider type, such as (DT_NUMERIC,38,0)" : "check the values";
        frame.fail(output, row, ErrorCode.OUT_OF_RANGE, "the result of " + sum + " does not fit " + type + "; " + mend);
    }
}

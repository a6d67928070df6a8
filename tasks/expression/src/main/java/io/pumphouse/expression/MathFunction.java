package io.pumphouse.expression;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.convert.Decimals;
import io.pumphouse.api.rows.DataType.Kind;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.DoubleUnaryOperator;

/** Functions of numbers. StrictMath gives the same result on every machine. */
enum MathFunction implements Builtin {
    ABS("number"),
    CEILING("number"),
    FLOOR("number"),
    ROUND("number, places"),
    SIGN("number"),
    EXP("number"),
    LN("number"),
    LOG("number"),
    SQRT("number"),
    SQUARE("number"),
    POWER("number, power");

    private final String parameters;

    MathFunction(String parameters) {
        this.parameters = parameters;
    }

    @Override
    public String parameters() {
        return parameters;
    }

    @Override
    public Operand bind(Call call) {
        return switch (this) {
            case ABS -> absolute(call.number(0));
            case CEILING -> whole(call.number(0), RoundingMode.CEILING);
            case FLOOR -> whole(call.number(0), RoundingMode.FLOOR);
            case ROUND ->
                round(
                        call.number(0),
                        call.integer(1),
                        call.literal(1) instanceof Long places && places >= 0 ? places : Long.MAX_VALUE,
                        RoundingMode.HALF_UP);
            case SIGN -> Operand.boxed(Type.INT, row -> (int) Math.signum(finite(row.real(0), row)), call.real(0));
            case EXP -> real(call, StrictMath::exp);
            case LN -> logarithm(call, StrictMath::log);
            case LOG -> logarithm(call, StrictMath::log10);
            case SQRT -> real(call, Math::sqrt);
            case SQUARE -> real(call, value -> value * value);
            case POWER ->
                Operand.boxed(
                        Type.DOUBLE,
                        row -> finite(StrictMath.pow(row.real(0), row.real(1)), row),
                        call.real(0),
                        call.real(1));
        };
    }

    private Operand real(Call call, DoubleUnaryOperator function) {
        return Operand.boxed(Type.DOUBLE, row -> finite(function.applyAsDouble(row.real(0)), row), call.real(0));
    }

    private Operand logarithm(Call call, DoubleUnaryOperator function) {
        return Operand.boxed(
                Type.DOUBLE,
                row -> row.real(0) <= 0 ? null : finite(function.applyAsDouble(row.real(0)), row),
                call.real(0));
    }

    private double finite(double result, Row row) {
        if (!Double.isFinite(result)) {
            throw outOfRange(row, Type.DOUBLE);
        }
        return result;
    }

    private PumphouseException outOfRange(Row row, Type type) {
        return Row.reject(
                ErrorCode.OUT_OF_RANGE,
                this + " of " + RowErrors.quote(row.text(0)) + " has no result that fits " + type
                        + "; test the value first with ? :");
    }

    private Operand absolute(Operand number) {
        Type type = number.type();
        Operand.RowFunction function = switch (type.kind()) {
            case DOUBLE -> row -> Math.abs(row.real(0));
            case DECIMAL -> row -> row.decimal(0).abs();
            default ->
                row -> {
                    if (row.integer(0) < -type.base().most()) {
                        throw outOfRange(row, type);
                    }
                    return Math.abs(row.integer(0));
                };
        };
        return Operand.boxed(type, function, number);
    }

    private static Operand whole(Operand number, RoundingMode mode) {
        return round(number, Operand.constant(Type.INT, 0), 0, mode);
    }

    /** {@code mostPlaces} is what is known of {@code places} before any row is read. */
    private static Operand round(Operand number, Operand places, long mostPlaces, RoundingMode mode) {
        Type type = number.type();
        if (type.kind() == Kind.DECIMAL && !type.isFreeDecimal()) {
            int scale = (int) Math.min(mostPlaces, type.data().scale());
            // 9.99 can round up to one more digit.
            type = new Type(
                    type.base(), Type.decimal(type.wholeDigits() + 1, scale).data());
        }
        return Operand.strict(type, (frame, inputs, output) -> round(frame, inputs, mode, output), number, places);
    }

    private static void round(Frame frame, Vector[] inputs, RoundingMode mode, Vector output) {
        LongVector places = (LongVector) inputs[1];
        for (int row = 0; row < frame.size(); row++) {
            if (output.isNull(row)) {
                continue;
            }
            if (places.get(row) < 0) {
                frame.fail(
                        output,
                        row,
                        ErrorCode.OUT_OF_RANGE,
                        Row.tooSmall("the number of places for ROUND", places.get(row), 0));
            } else if (inputs[0] instanceof DecimalVector decimals) {
                DecimalMath.round(decimals, row, places.get(row), mode, (DecimalVector) output);
            } else if (inputs[0] instanceof DoubleVector doubles && Double.isFinite(doubles.get(row))) {
                // Rounds the digits that people see: 2.675 goes up, though its binary value is a little less.
                BigDecimal value = Decimals.shortest(doubles.get(row));
                ((DoubleVector) output)
                        .set(
                                row,
                                value.setScale((int) Math.min(places.get(row), value.scale()), mode)
                                        .doubleValue());
            } else {
                output.copy(row, inputs[0], row);
            }
        }
    }
}

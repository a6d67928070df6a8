package io.pumphouse.expression;

import io.pumphouse.api.convert.ColumnDeclaration;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DataType.Kind;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import java.util.List;

/** The changes of type that operations make without being asked. */
final class Coercions {
    private Coercions() {}

    /** A string or cell as a string. */
    static Operand text(Operand operand) {
        if (!operand.type().isCell()) {
            return operand;
        }
        ColumnDeclaration string = ColumnDeclaration.of(DataType.STRING);
        Operand.Body body = (frame, inputs) -> {
            // Kernels read text cells just as they read strings; only the other kinds can hold an error.
            boolean plain = ((CellVector) inputs[0]).isAllText();
            return plain ? inputs[0] : convert(frame, inputs[0], DataType.CELL, string);
        };
        return Operand.of(Type.STRING, body, operand);
    }

    /** A number as another number, rounded if need be, or a date or time as another, cut if need be. */
    static Operand to(Type type, Operand operand) {
        if (operand.type().data().equals(type.data())) {
            return operand.as(type);
        }
        return type.isTemporal() ? temporal(type, operand) : convert(type, declare(type.data(), true), operand);
    }

    /** As in SSIS, a time with no offset is in UTC. */
    static ColumnDeclaration declare(DataType type, boolean round) {
        String zone = type.kind() == Kind.TIMESTAMPTZ ? "UTC" : null;
        return new ColumnDeclaration(type, null, null, List.of(), List.of(), false, round, zone);
    }

    static Operand convert(Type type, ColumnDeclaration declaration, Operand operand) {
        DataType from = operand.type().data();
        // Refuses a bad declaration now. A conversion is not shared by threads, so each batch makes its own.
        Conversions.between(from, declaration, null);
        return Operand.of(type, (frame, inputs) -> convert(frame, inputs[0], from, declaration), operand);
    }

    private static Vector convert(Frame frame, Vector input, DataType from, ColumnDeclaration declaration) {
        RowErrors errors = new RowErrors();
        Vector output = Conversions.between(from, declaration, null).apply(frame.onlyChosen(input), errors);
        if (!errors.isEmpty()) {
            frame.report(errors, input);
        }
        return output;
    }

    private static Operand temporal(Type type, Operand operand) {
        long microsPerUnit = operand.type().kind() == Kind.DATE ? LongVector.MICROS_PER_DAY : 1;
        long tick = DecimalVector.powerOfTen(
                DataType.MICROSECOND_SCALE - type.data().scale());
        Operand.Loop loop = (frame, inputs, output) -> {
            for (int row = 0; row < frame.size(); row++) {
                long micros = Math.floorDiv(((LongVector) inputs[0]).get(row) * microsPerUnit, tick) * tick;
                long value = switch (type.kind()) {
                    case DATE -> Math.floorDiv(micros, LongVector.MICROS_PER_DAY);
                    case TIME -> Math.floorMod(micros, LongVector.MICROS_PER_DAY);
                    default -> micros;
                };
                ((LongVector) output).set(row, value);
            }
        };
        return Operand.strict(type, loop, operand);
    }

    /** The type of arithmetic on two numbers, by the rules of SSIS. */
    static SsisType numberType(Call call, SsisType left, SsisType right) {
        if (left == SsisType.DT_R8 || right == SsisType.DT_R8) {
            return SsisType.DT_R8;
        }
        if (left == SsisType.DT_R4 || right == SsisType.DT_R4) {
            return SsisType.DT_R4;
        }
        if (left.data().kind() == Kind.DECIMAL || right.data().kind() == Kind.DECIMAL) {
            return left == SsisType.DT_CY && right == SsisType.DT_CY ? SsisType.DT_CY : SsisType.DT_NUMERIC;
        }
        SsisType wider = left.widen(right);
        if (wider == null) {
            throw call.mismatch(
                    call.label() + " cannot mix DT_UI8 with a signed integer; cast one side, as in (DT_I8)x");
        }
        return wider;
    }

    /** The call's arguments from {@code first} on, all in one type that holds each of them. */
    static Operand[] unify(Call call, int first) {
        Type common = call.type(first);
        for (int i = first + 1; i < call.size(); i++) {
            common = common(call, first, common, i);
        }
        if (common.kind() == Kind.DECIMAL && common.base() != SsisType.DT_CY) {
            common = commonDecimal(call, first);
        }
        Operand[] unified = new Operand[call.size() - first];
        for (int i = first; i < call.size(); i++) {
            boolean heldAlike = common.isInteger() || !(common.isNumber() || common.isTemporal());
            Operand operand = common.kind() == Kind.STRING ? text(call.any(i)) : call.any(i);
            unified[i - first] = heldAlike ? operand.as(common) : to(common, operand);
        }
        return unified;
    }

    private static Type common(Call call, int first, Type sofar, int index) {
        Type next = call.type(index);
        if (sofar.isText() && next.isText()) {
            return sofar.isCell() && next.isCell() ? sofar : Type.STRING;
        }
        if (sofar.isCell() || next.isCell()) {
            Type other = sofar.isCell() ? next : sofar;
            throw call.undeclared(sofar.isCell() ? first : index, other.isNumber() ? Kind.DECIMAL : other.kind());
        }
        if (sofar.isNumber() && next.isNumber()) {
            return Type.of(numberType(call, sofar.base(), next.base()));
        }
        if (sofar.kind() == next.kind()) {
            return sofar.data().scale() >= next.data().scale() ? sofar : next;
        }
        if (sofar.hasDate() && next.hasDate()) {
            boolean zoned = sofar.kind() == Kind.TIMESTAMPTZ || next.kind() == Kind.TIMESTAMPTZ;
            return zoned ? Type.of(DataType.TIMESTAMPTZ) : Type.TIMESTAMP;
        }
        Type example = sofar.isText() ? next : sofar;
        throw call.mismatch(call.label() + " cannot mix " + sofar + " and " + next
                + "; cast one to the other's type, as in " + example.cast() + "x");
    }

    private static Type commonDecimal(Call call, int first) {
        int whole = 0;
        int places = 0;
        for (int i = first; i < call.size(); i++) {
            Type type = call.decimal(i).type();
            if (type.isFreeDecimal()) {
                return Type.DECIMAL;
            }
            whole = Math.max(whole, type.wholeDigits());
            places = Math.max(places, type.data().scale());
        }
        return Type.decimal(whole, places);
    }
}

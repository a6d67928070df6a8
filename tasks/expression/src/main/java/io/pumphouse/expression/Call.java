package io.pumphouse.expression;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DataType.Kind;
import io.pumphouse.api.settings.Formula;
import io.pumphouse.expression.Syntax.Application;
import io.pumphouse.expression.Syntax.Literal;
import io.pumphouse.expression.Syntax.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operation's compiled arguments. Asking for one as a certain type checks it, and fails at its place. */
final class Call {
    private final Formula formula;
    private final Application syntax;
    private final List<Operand> arguments;

    Call(Formula formula, Application syntax, List<Operand> arguments) {
        this.formula = formula;
        this.syntax = syntax;
        this.arguments = arguments;
    }

    String label() {
        return syntax.operation().label();
    }

    int size() {
        return arguments.size();
    }

    Operand any(int index) {
        return arguments.get(index);
    }

    Type type(int index) {
        return any(index).type();
    }

    /** The argument's value if it is written out, else null. */
    @Nullable
    Object literal(int index) {
        return syntax.arguments().get(index) instanceof Literal literal ? literal.value() : null;
    }

    String literalString(int index, String what, String example) {
        if (literal(index) instanceof String text) {
            return text;
        }
        throw invalid(
                index, label() + " needs its " + what + " written out; put it in quotes, such as \"" + example + "\"");
    }

    /** A string, or a file's cell as text. */
    Operand text(int index) {
        require(index, type(index).isText(), "a string", Type.STRING);
        return Coercions.text(any(index));
    }

    /** A binary value, or text for the sake of its UTF-8. */
    Operand bytes(int index) {
        return type(index).kind() == Kind.BINARY ? any(index) : text(index);
    }

    Operand bool(int index) {
        require(index, type(index).kind() == Kind.BOOLEAN, "a boolean", Type.BOOLEAN);
        return any(index);
    }

    Operand integer(int index) {
        require(index, type(index).isInteger(), "an integer", Type.INT);
        return any(index);
    }

    Operand number(int index) {
        require(index, type(index).isNumber(), "a number", Type.DECIMAL);
        return any(index);
    }

    Operand real(int index) {
        return Coercions.to(Type.DOUBLE, number(index));
    }

    /** An integer or decimal as a decimal. A written integer takes only the digits that it has. */
    Operand decimal(int index) {
        if (!type(index).isInteger()) {
            return any(index);
        }
        int digits = literal(index) instanceof Long value
                ? value.toString().length()
                : type(index).wholeDigits();
        return Coercions.to(Type.decimal(digits, 0), any(index));
    }

    /** A date or timestamp as a timestamp, which keeps its zone if it has one. */
    Operand timestamp(int index) {
        require(index, type(index).hasDate(), "a date or timestamp", Type.of(DataType.DATE));
        boolean zoned = type(index).kind() == Kind.TIMESTAMPTZ;
        return Coercions.to(zoned ? Type.of(DataType.TIMESTAMPTZ) : Type.TIMESTAMP, any(index));
    }

    private void require(int index, boolean satisfied, String wanted, Type example) {
        if (satisfied) {
            return;
        }
        if (type(index).isCell()) {
            throw undeclared(index, example.kind());
        }
        throw new PumphouseException(
                ErrorCode.TYPE_MISMATCH,
                place(index),
                label() + " needs " + wanted + " here, not " + type(index) + "; cast it, as in " + example.cast()
                        + "x");
    }

    /** The failure for a file's column that is used as something other than text. */
    PumphouseException undeclared(int index, Kind declaration) {
        Syntax source = syntax.arguments().get(index);
        while (source instanceof Application choice) {
            source = choice.arguments().get(choice.arguments().size() - 1);
        }
        String name = ((Reference) source).name();
        String key = Names.asKey(name);
        return new PumphouseException(
                ErrorCode.TYPE_MISMATCH,
                place(index),
                label() + " needs to know the type of column '" + name + "'; declare it under read, as in columns: { "
                        + key + ": " + declaration + " }");
    }

    /** A failure at the operation itself. */
    PumphouseException mismatch(String problem) {
        return new PumphouseException(ErrorCode.TYPE_MISMATCH, Places.at(formula, syntax.offset()), problem);
    }

    PumphouseException invalid(int index, String problem) {
        return new PumphouseException(ErrorCode.BAD_EXPRESSION, place(index), problem);
    }

    private Location place(int index) {
        return Places.at(formula, syntax.arguments().get(index).offset());
    }
}

package io.pumphouse.expression;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.rows.Vector;
import org.jspecify.annotations.Nullable;

/**
 * A compiled part of an expression, and the ways to build one from others.
 *
 * @param perRow whether it reads a column; if not, its kernel is only ever given frames of one row
 */
record Operand(Type type, Kernel kernel, boolean perRow) {
    /** Makes the result from the arguments' vectors. */
    @FunctionalInterface
    interface Body {
        Vector compute(Frame frame, Vector[] inputs);
    }

    /** Fills the rows of {@code output} that are not already null. */
    @FunctionalInterface
    interface Loop {
        void fill(Frame frame, Vector[] inputs, Vector output);
    }

    /** Computes one boxed result, and throws a {@link PumphouseException} to reject the row. */
    @FunctionalInterface
    interface RowFunction {
        @Nullable
        Object apply(Row arguments);
    }

    static Operand constant(Type type, @Nullable Object value) {
        Vector one = new Value(type.data(), value).repeat(1);
        return new Operand(type, frame -> one, false);
    }

    /** An operation that evaluates its arguments itself, by their {@link #kernels}. */
    static Operand lazy(Type type, Kernel kernel, Operand... arguments) {
        return new Operand(type, kernel, anyPerRow(arguments));
    }

    static Operand of(Type type, Body body, Operand... arguments) {
        Kernel[] kernels = kernels(arguments);
        Kernel kernel = frame -> {
            Vector[] inputs = new Vector[kernels.length];
            for (int i = 0; i < inputs.length; i++) {
                inputs[i] = kernels[i].evaluate(frame);
            }
            return body.compute(frame, inputs);
        };
        return lazy(type, kernel, arguments);
    }

    /** An operation whose result is null wherever an argument is. */
    static Operand strict(Type type, Loop loop, Operand... arguments) {
        Body body = (frame, inputs) -> {
            Vector output = Vector.allocate(type.data(), frame.size());
            copyNulls(inputs, output);
            loop.fill(frame, inputs, output);
            return output;
        };
        return of(type, body, arguments);
    }

    /** As {@link #strict}, but row by row with an object for each: short to write, and slower. */
    static Operand boxed(Type type, RowFunction function, Operand... arguments) {
        Loop loop = (frame, inputs, output) -> {
            for (int row = 0; row < frame.size(); row++) {
                try {
                    boolean needed = !output.isNull(row) && frame.needs(row);
                    output.setBoxed(row, needed ? function.apply(new Row(inputs, row)) : null);
                } catch (PumphouseException e) {
                    frame.fail(output, row, e.code(), e.problem());
                }
            }
        };
        return strict(type, loop, arguments);
    }

    /** The kernels of one operation's arguments, with constants and variables spread over the rows. */
    static Kernel[] kernels(Operand... arguments) {
        boolean spread = anyPerRow(arguments);
        Kernel[] kernels = new Kernel[arguments.length];
        for (int i = 0; i < kernels.length; i++) {
            kernels[i] = spread && !arguments[i].perRow ? new Broadcast(arguments[i].kernel) : arguments[i].kernel;
        }
        return kernels;
    }

    static void copyNulls(Vector[] inputs, Vector output) {
        for (Vector input : inputs) {
            for (int row = 0; row < output.size(); row++) {
                if (input.isNull(row)) {
                    output.setNull(row);
                }
            }
        }
    }

    private static boolean anyPerRow(Operand[] arguments) {
        for (Operand argument : arguments) {
            if (argument.perRow) {
                return true;
            }
        }
        return false;
    }

    /** The same values under another type that is held in the same way. */
    Operand as(Type other) {
        return new Operand(other, kernel, perRow);
    }
}

package io.pumphouse.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as it was written, before its names have types. */
sealed interface Syntax {
    /** Where it is in the formula's text. */
    int offset();

    default List<Syntax> arguments() {
        return List.of();
    }

    default int depth() {
        return 1;
    }

    record Literal(int offset, Type type, @Nullable Object value) implements Syntax {}

    /** {@code marked} if it was written with an {@code @}. */
    record Reference(int offset, String name, boolean marked) implements Syntax {}

    /** A function, operator or cast with its arguments. */
    record Application(int offset, Operation operation, List<Syntax> arguments, int depth) implements Syntax {}
}

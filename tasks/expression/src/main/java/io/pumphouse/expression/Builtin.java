package io.pumphouse.expression;

/** A function. Each family is an enum, which costs nothing at start-up for the functions that a package does not use. */
interface Builtin extends Operation {
    String name();

    /** The parameters as the manual shows them: {@code [optional]} ones last, and {@code ...} for any more. */
    String parameters();

    @Override
    default String label() {
        return name();
    }

    default String usage() {
        return name() + "(" + parameters() + ")";
    }

    default boolean accepts(int arguments) {
        int required = 0;
        int most = 0;
        for (String parameter : parameters().split(",", -1)) {
            if (parameter.contains("...")) {
                return arguments >= required;
            }
            if (!parameter.isEmpty()) {
                most++;
                required += parameter.contains("[") ? 0 : 1;
            }
        }
        return arguments >= required && arguments <= most;
    }
}

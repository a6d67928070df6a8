package io.pumphouse.expression;

/** A function, operator or cast. */
interface Operation {
    /** How messages name it. */
    String label();

    /** Checks the arguments' types, and picks the kernel for them. */
    Operand bind(Call call);
}

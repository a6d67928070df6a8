package io.pumphouse.expression;

import io.pumphouse.api.rows.Vector;

/** Computes one part of an expression for all rows of a frame. Kernels are shared by concurrent runs. */
@FunctionalInterface
interface Kernel {
    Vector evaluate(Frame frame);
}

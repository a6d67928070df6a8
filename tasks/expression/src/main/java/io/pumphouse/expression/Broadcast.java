package io.pumphouse.expression;

import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Computes a value that is the same in every row once a batch, and keeps the filled vector while the value lasts. */
final class Broadcast implements Kernel {
    private record Filled(@Nullable Object value, Vector vector) {}

    private final Kernel scalar;
    private volatile @Nullable Filled last;

    Broadcast(Kernel scalar) {
        this.scalar = scalar;
    }

    @Override
    public Vector evaluate(Frame frame) {
        Frame single = Frame.scalar(frame.variables());
        Vector one = scalar.evaluate(single);
        if (!single.errors().isEmpty()) {
            RowErrors.RowError error = single.errors().list().get(0);
            for (int row = 0; row < frame.size(); row++) {
                frame.report(row, error.code(), error.problem());
            }
        }
        Object value = one.boxed(0);
        Filled filled = last;
        if (filled == null || filled.vector.size() < frame.size() || !Objects.deepEquals(filled.value, value)) {
            filled = new Filled(value, one.take(new int[frame.size()]));
            last = filled;
        }
        return filled.vector;
    }
}

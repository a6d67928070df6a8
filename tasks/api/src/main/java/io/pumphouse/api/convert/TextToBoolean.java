package io.pumphouse.api.convert;

import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import org.jspecify.annotations.Nullable;

/** Reads true/false, yes/no, y/n, t/f and 1/0, in any case. */
final class TextToBoolean extends TextConversion {
    private static final String[] FALSE_THEN_TRUE = {"false", "true", "0", "1", "no", "yes", "n", "y", "f", "t"};

    TextToBoolean(@Nullable String column) {
        super(DataType.BOOLEAN, column);
    }

    @Override
    @Nullable
    Refusal parse(BytesVector input, int row, CellVector.CellKind kind, Vector output) {
        for (int i = 0; i < FALSE_THEN_TRUE.length; i++) {
            if (text.takeLast(FALSE_THEN_TRUE[i])) {
                ((LongVector) output).set(row, i % 2);
                return null;
            }
        }
        return NumberTarget.NOT_BOOLEAN;
    }
}

package io.pumphouse.api.convert;

import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import org.jspecify.annotations.Nullable;

/** A conversion that takes runs of common values in a tight loop, and the others one at a time. */
abstract class RowConversion implements Conversion {
    final DataType type;
    private final @Nullable String column;

    RowConversion(DataType type, @Nullable String column) {
        this.type = type;
        this.column = column;
    }

    @Override
    public final Vector apply(Vector input, RowErrors errors) {
        Vector output = allocate(input);
        int size = input.size();
        for (int row = convertCommon(input, 0, output); row < size; row = convertCommon(input, row + 1, output)) {
            if (input.isNull(row)) {
                output.setNull(row);
                continue;
            }
            Refusal refusal = convert(input, row, output);
            if (refusal != null) {
                output.setNull(row);
                errors.add(row, refusal.code(), column, RowErrors.quote(input.text(row)) + " " + refusal.problem());
            }
        }
        return output;
    }

    Vector allocate(Vector input) {
        return Vector.allocate(type, input.size());
    }

    /** Converts rows from {@code first} on while they are common, and returns the first row that it left. */
    int convertCommon(Vector input, int first, Vector output) {
        return first;
    }

    /** Converts any value that is not null. */
    abstract @Nullable Refusal convert(Vector input, int row, Vector output);
}

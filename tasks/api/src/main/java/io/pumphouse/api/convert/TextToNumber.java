package io.pumphouse.api.convert;

import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Vector;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Cells or strings to numbers. */
final class TextToNumber extends TextConversion {
    private final NumberTarget target;

    TextToNumber(DataType type, ColumnDeclaration declared, @Nullable String column) {
        super(type, column);
        target = new NumberTarget(type, declared.round());
    }

    @Override
    @Nullable
    Refusal parse(BytesVector input, int row, CellVector.CellKind kind, Vector output) {
        try {
            return target.put(new BigDecimal(text.toString()), output, row);
        } catch (NumberFormatException e) {
            return target.notANumber();
        }
    }
}

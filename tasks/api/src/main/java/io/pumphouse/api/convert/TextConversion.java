package io.pumphouse.api.convert;

import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Vector;
import org.jspecify.annotations.Nullable;

/** Cells or strings to a type that is not text, for which padding means nothing and a blank is null. */
abstract class TextConversion extends RowConversion {
    final Text text = new Text();

    TextConversion(DataType type, @Nullable String column) {
        super(type, column);
    }

    @Override
    final @Nullable Refusal convert(Vector input, int row, Vector output) {
        BytesVector values = (BytesVector) input;
        CellKind kind = Text.kind(values, row);
        if (kind == CellKind.ERROR) {
            return Refusal.ERROR_CELL;
        }
        text.point(values, row);
        if (text.atEnd()) {
            output.setNull(row);
            return null;
        }
        return parse(values, row, kind, output);
    }

    /** Converts {@link #text}, which points at the row's value. */
    abstract @Nullable Refusal parse(BytesVector input, int row, CellKind kind, Vector output);
}

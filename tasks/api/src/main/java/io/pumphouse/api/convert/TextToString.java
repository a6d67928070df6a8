package io.pumphouse.api.convert;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Vector;
import org.jspecify.annotations.Nullable;

/** Cells or strings to a string type, as a view of the same bytes. */
final class TextToString extends RowConversion {
    private final int mostCharacters;

    TextToString(DataType type, @Nullable String column) {
        super(type, column);
        mostCharacters = type.precision() == 0 ? Integer.MAX_VALUE : type.precision();
    }

    @Override
    Vector allocate(Vector input) {
        return new BytesVector(type, input.size(), ((BytesVector) input).data());
    }

    @Override
    int convertCommon(Vector input, int first, Vector output) {
        BytesVector text = (BytesVector) input;
        BytesVector view = (BytesVector) output;
        int row = first;
        while (row < text.size()
                && !text.isNull(row)
                && text.length(row) <= mostCharacters
                && Text.kind(text, row) != CellVector.CellKind.ERROR) {
            view.setSpan(row, text.start(row), text.end(row));
            row++;
        }
        return row;
    }

    @Override
    @Nullable
    Refusal convert(Vector input, int row, Vector output) {
        BytesVector text = (BytesVector) input;
        if (Text.kind(text, row) == CellVector.CellKind.ERROR) {
            return Refusal.ERROR_CELL;
        }
        int characters = 0;
        for (int i = text.start(row); i < text.end(row); i++) {
            characters += Text.continuesCharacter(text.data()[i]) ? 0 : 1;
        }
        if (characters > mostCharacters) {
            return new Refusal(
                    ErrorCode.OUT_OF_RANGE,
                    "has " + characters + " characters, more than " + type
                            + " holds; shorten the value, or use a wider type");
        }
        ((BytesVector) output).setSpan(row, text.start(row), text.end(row));
        return null;
    }
}

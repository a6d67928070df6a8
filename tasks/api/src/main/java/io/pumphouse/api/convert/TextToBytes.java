package io.pumphouse.api.convert;

import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Vector;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads binary values and UUIDs from hex digits. */
final class TextToBytes extends TextConversion {
    private static final int UUID_BYTES = 16;

    TextToBytes(DataType type, @Nullable String column) {
        super(type, column);
    }

    @Override
    @Nullable
    Refusal parse(BytesVector input, int row, CellVector.CellKind kind, Vector output) {
        boolean uuid = type.kind() == DataType.Kind.UUID;
        boolean braced = uuid && text.take('{');
        if (!uuid && !text.take("0x")) {
            text.take("\\x");
        }
        BytesVector bytes = (BytesVector) output;
        int start = bytes.reserve((text.end - text.at) / 2);
        int count = 0;
        while (HexFormat.isHexDigit(text.peek()) && HexFormat.isHexDigit(text.characterAt(text.at + 1))) {
            int high = HexFormat.fromHexDigit(text.data[text.at++]);
            bytes.data()[start + count++] = (byte) (high * 16 + HexFormat.fromHexDigit(text.data[text.at++]));
            if (uuid && ValueToString.startsUuidGroup(count)) {
                text.take('-');
            }
        }
        if ((braced && !text.take('}')) || !text.atEnd() || (uuid && count != UUID_BYTES)) {
            return Refusal.isNot(uuid ? "a UUID" : "binary written as pairs of hex digits");
        }
        bytes.setReserved(row, start + count);
        return null;
    }
}

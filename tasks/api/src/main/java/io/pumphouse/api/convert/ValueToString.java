package io.pumphouse.api.convert;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DataType.Kind;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import java.util.HexFormat;

/** Any type but text to its standard spelling. */
final class ValueToString implements Conversion {

    @Override
    public BytesVector apply(Vector input, RowErrors errors) {
        BytesVector output = new BytesVector(DataType.STRING, input.size());
        for (int row = 0; row < input.size(); row++) {
            if (input.isNull(row)) {
                output.setNull(row);
            } else if (input instanceof BytesVector bytes) {
                writeHex(bytes, row, output);
            } else {
                int at = output.reserve(Spelling.MOST_BYTES);
                int end = Spelling.write(input, row, output.data(), at);
                if (end >= 0) {
                    output.setReserved(row, end);
                } else {
                    output.set(row, requireNonNull(input.text(row)));
                }
            }
        }
        return output;
    }

    private static void writeHex(BytesVector input, int row, BytesVector output) {
        boolean uuid = input.type().kind() == Kind.UUID;
        int at = output.reserve((int) Math.min(Integer.MAX_VALUE, 2L * input.length(row) + 4));
        byte[] into = output.data();
        for (int i = 0; i < input.length(row); i++) {
            if (uuid && startsUuidGroup(i)) {
                into[at++] = '-';
            }
            byte value = input.data()[input.start(row) + i];
            into[at++] = (byte) HexFormat.of().toHighHexDigit(value);
            into[at++] = (byte) HexFormat.of().toLowHexDigit(value);
        }
        output.setReserved(row, at);
    }

    static boolean startsUuidGroup(int byteIndex) {
        return byteIndex >= 4 && byteIndex <= 10 && byteIndex % 2 == 0;
    }
}

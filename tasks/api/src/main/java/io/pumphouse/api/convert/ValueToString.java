package io.pumphouse.api.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DataType.Kind;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.Vector;
import java.util.HexFormat;

/** Any type but text to its standard spelling. */
final class ValueToString implements Conversion {
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);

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
                int end = write(input, row, output.data(), at);
                if (end >= 0) {
                    output.setReserved(row, end);
                } else {
                    output.set(row, requireNonNull(input.text(row)));
                }
            }
        }
        return output;
    }

    /** Where the value ends, or -1 for a number that is not compact. */
    private static int write(Vector input, int row, byte[] into, int at) {
        if (input instanceof DecimalVector decimals) {
            return decimals.isCompact(row)
                    ? Spelling.writeDecimal(decimals.unscaled(row), decimals.scale(row), into, at)
                    : -1;
        }
        if (input instanceof DoubleVector doubles) {
            int scale = Decimals.shortestScale(doubles.get(row));
            return scale >= 0 ? Spelling.writeDecimal(Decimals.unscaled(doubles.get(row), scale), scale, into, at) : -1;
        }
        long value = ((LongVector) input).get(row);
        return switch (input.type().kind()) {
            case BOOLEAN -> {
                byte[] word = value != 0 ? TRUE : FALSE;
                System.arraycopy(word, 0, into, at, word.length);
                yield at + word.length;
            }
            case DATE -> Spelling.writeDate(value, into, at);
            case TIME -> Spelling.writeTime(value, into, at);
            case TIMESTAMP -> Spelling.writeTimestamp(value, into, at);
            case TIMESTAMPTZ -> Spelling.writeTimestamptz(value, into, at);
            default -> Spelling.writeLong(value, into, at);
        };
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

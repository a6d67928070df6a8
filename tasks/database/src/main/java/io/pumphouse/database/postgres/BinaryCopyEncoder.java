package io.pumphouse.database.postgres;

import static io.pumphouse.database.postgres.BigEndian.putInt;
import static io.pumphouse.database.postgres.BigEndian.putLong;
import static io.pumphouse.database.postgres.BigEndian.putShort;

import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.database.postgres.PostgresTypes.Wire;
import java.math.BigDecimal;
import org.postgresql.util.ByteConverter;

/** Binary COPY, straight from the vectors. Each field is its length, or -1 for null, and then its bytes. */
final class BinaryCopyEncoder extends CopyEncoder {
    static final byte[] HEADER = {'P', 'G', 'C', 'O', 'P', 'Y', '\n', -1, '\r', '\n', 0, 0, 0, 0, 0, 0, 0, 0, 0};

    private final Wire[] wires;
    // Enough for a row's fixed-size fields, so that only the others need ask for room.
    private final int rowRoom;

    BinaryCopyEncoder(Wire[] wires) {
        this.wires = wires;
        this.rowRoom = Short.BYTES + wires.length * Numerics.MOST_COMPACT_BYTES;
    }

    @Override
    String format() {
        return "binary";
    }

    @Override
    void writeHeader() {
        append(HEADER);
    }

    @Override
    void writeTrailer() {
        size = putShort(room(size, Short.BYTES), size, -1);
    }

    @Override
    void writeRow(Vector[] vectors, int row) {
        int at = putShort(room(size, rowRoom), size, vectors.length);
        for (int column = 0; column < vectors.length; column++) {
            Vector vector = vectors[column];
            if (vector.isNull(row)) {
                at = putInt(buffer, at, -1);
            } else if (vector instanceof LongVector values) {
                at = writeLong(wires[column], values.get(row), buffer, at);
            } else if (vector instanceof BytesVector values) {
                at = writeBytes(wires[column], values.data(), values.start(row), values.length(row), at);
            } else if (vector instanceof DecimalVector values) {
                at = values.isCompact(row)
                        ? Numerics.write(values.unscaled(row), values.scale(row), buffer, at)
                        : writeWide(values.get(row), at);
            } else {
                at = writeDouble(wires[column], ((DoubleVector) vector).get(row), buffer, at);
            }
        }
        size = at;
    }

    private static int writeLong(Wire wire, long value, byte[] into, int at) {
        if (wire == Wire.INT || wire == Wire.DATE) {
            long stored = wire == Wire.DATE ? value - PostgresTypes.EPOCH_DAY : value;
            return putLong(into, at, ((long) Integer.BYTES << 32) | (stored & 0xFFFF_FFFFL));
        }
        if (wire == Wire.LONG || wire == Wire.TIMESTAMP) {
            long stored = wire == Wire.TIMESTAMP ? value - PostgresTypes.EPOCH_MICROS : value;
            return putLong(into, putInt(into, at, Long.BYTES), stored);
        }
        if (wire == Wire.SMALLINT) {
            return putShort(into, putInt(into, at, Short.BYTES), (int) value);
        }
        int start = putInt(into, at, 1);
        into[start] = (byte) value;
        return start + 1;
    }

    private static int writeDouble(Wire wire, double value, byte[] into, int at) {
        return wire == Wire.REAL
                ? putInt(into, putInt(into, at, Float.BYTES), Float.floatToRawIntBits((float) value))
                : putLong(into, putInt(into, at, Double.BYTES), Double.doubleToRawLongBits(value));
    }

    private int writeBytes(Wire wire, byte[] bytes, int from, int length, int at) {
        byte[] into = room(at, length + rowRoom);
        int start = putInt(into, at, wire == Wire.JSONB ? length + 1 : length);
        if (wire == Wire.JSONB) {
            // The format's version.
            into[start++] = 1;
        }
        System.arraycopy(bytes, from, into, start, length);
        return start + length;
    }

    private int writeWide(BigDecimal value, int at) {
        byte[] bytes = ByteConverter.numeric(value);
        return writeBytes(Wire.NUMERIC, bytes, 0, bytes.length, at);
    }
}

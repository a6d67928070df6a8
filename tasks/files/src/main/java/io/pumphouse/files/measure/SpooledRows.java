package io.pumphouse.files.measure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Batches kept in a temporary file: all written, then all read. */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer has a whole array of its own.
public final class SpooledRows implements Closeable {
    private final Path path;
    private final List<Column> columns;
    private final DataOutputStream output;
    private long count;
    private long batches;

    /** Takes the columns of some rows. */
    @FunctionalInterface
    public interface Taker<E extends Exception> {
        void take(List<Vector> vectors, int size) throws IOException, E;
    }

    SpooledRows(Path path, List<Column> columns) throws IOException {
        this.path = path;
        this.columns = columns;
        output = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(path)));
    }

    public long count() {
        return count;
    }

    void add(Batch batch) throws IOException {
        output.writeInt(batch.size());
        for (Vector vector : batch.vectors()) {
            ByteBuffer packed = pack(vector);
            output.writeInt(packed.position());
            output.write(packed.array(), 0, packed.position());
        }
        count += batch.size();
        batches++;
    }

    /** Each value is a tag or a decimal's scale, and then a long or counted bytes. */
    private static ByteBuffer pack(Vector vector) {
        ByteBuffer packed = ByteBuffer.allocate(vector.size() * (1 + Long.BYTES));
        for (int row = 0; row < vector.size(); row++) {
            packed = withRoom(packed, 0);
            if (vector.isNull(row)) {
                packed.put(Tag.NULL);
            } else if (vector instanceof LongVector longs) {
                packed.put(Tag.PLAIN).putLong(longs.get(row));
            } else if (vector instanceof DoubleVector doubles) {
                packed.put(Tag.PLAIN).putDouble(doubles.get(row));
            } else if (vector instanceof BytesVector bytes) {
                packed = withRoom(packed, bytes.length(row));
                packed.put(Tag.PLAIN).putInt(bytes.length(row)).put(bytes.data(), bytes.start(row), bytes.length(row));
            } else if (vector instanceof DecimalVector decimals && decimals.isCompact(row)) {
                packed.put((byte) decimals.scale(row)).putLong(decimals.unscaled(row));
            } else {
                byte[] digits = requireNonNull(vector.text(row)).getBytes(UTF_8);
                packed = withRoom(packed, digits.length);
                packed.put(Tag.WIDE).putInt(digits.length).put(digits);
            }
        }
        return packed;
    }

    private static ByteBuffer withRoom(ByteBuffer packed, int extra) {
        int needed = 1 + Long.BYTES + extra;
        return packed.remaining() >= needed
                ? packed
                : ByteBuffer.allocate(2 * packed.position() + needed).put(packed.flip());
    }

    public <E extends Exception> void replay(Taker<E> taker) throws IOException, E {
        output.close();
        try (DataInputStream input = new DataInputStream(new BufferedInputStream(Files.newInputStream(path)))) {
            for (long batch = 0; batch < batches; batch++) {
                if (Thread.currentThread().isInterrupted()) {
                    throw PumphouseException.of(new InterruptedException());
                }
                int size = input.readInt();
                List<Vector> vectors = new ArrayList<>();
                for (Column column : columns) {
                    byte[] packed = new byte[input.readInt()];
                    input.readFully(packed);
                    vectors.add(unpack(ByteBuffer.wrap(packed), Vector.allocate(column.type(), size)));
                }
                taker.take(vectors, size);
            }
        }
    }

    private static Vector unpack(ByteBuffer packed, Vector vector) {
        for (int row = 0; row < vector.size(); row++) {
            byte tag = packed.get();
            if (tag == Tag.NULL) {
                vector.setNull(row);
            } else if (vector instanceof LongVector longs) {
                longs.set(row, packed.getLong());
            } else if (vector instanceof DoubleVector doubles) {
                doubles.set(row, packed.getDouble());
            } else if (vector instanceof DecimalVector decimals && tag != Tag.WIDE) {
                decimals.set(row, packed.getLong(), tag);
            } else {
                int length = packed.getInt();
                int from = packed.position();
                packed.position(from + length);
                if (vector instanceof BytesVector bytes) {
                    bytes.set(row, packed.array(), from, from + length);
                } else {
                    vector.setBoxed(row, new BigDecimal(new String(packed.array(), from, length, UTF_8)));
                }
            }
        }
        return vector;
    }

    @Override
    public void close() throws IOException {
        output.close();
    }

    private static final class Tag {
        static final byte NULL = -1;
        static final byte WIDE = -2;
        static final byte PLAIN = 0;

        private Tag() {}
    }
}

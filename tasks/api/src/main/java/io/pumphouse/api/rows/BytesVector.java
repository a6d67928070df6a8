package io.pumphouse.api.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;

/**
 * Strings as valid UTF-8, binary values, and UUIDs as 16 bytes. Each value is a span of one array, and spans may come
 * in any order or overlap. So a reader can point into its read buffer, and trimming or filtering copies no text.
 */
public sealed class BytesVector extends Vector permits CellVector {
    private static final byte[] NOTHING = {};
    private static final int UUID_BYTES = 16;
    private static final int MOST_BYTES = Integer.MAX_VALUE - 8;

    private final int[] starts;
    private final int[] ends;
    private byte[] data;
    private int used;

    public BytesVector(DataType type, int size) {
        this(type, size, NOTHING);
    }

    /** A vector whose values are spans of {@code shared}, which it never writes to. */
    public BytesVector(DataType type, int size, byte[] shared) {
        super(type, size);
        starts = new int[size];
        ends = new int[size];
        data = shared;
        used = shared.length;
    }

    /** The array that holds every value. Adding a value may replace it. */
    public final byte[] data() {
        return data;
    }

    public final int start(int row) {
        return starts[row];
    }

    public final int end(int row) {
        return ends[row];
    }

    public final int length(int row) {
        return ends[row] - starts[row];
    }

    public final String string(int row) {
        return new String(data, starts[row], length(row), UTF_8);
    }

    /** Points the row at bytes that {@link #data} already holds. */
    public final void setSpan(int row, int start, int end) {
        starts[row] = start;
        ends[row] = end;
    }

    /** Copies the bytes in. */
    public final void set(int row, byte[] bytes, int from, int to) {
        int start = reserve(to - from);
        System.arraycopy(bytes, from, data, start, to - from);
        setReserved(row, start + to - from);
    }

    public final void set(int row, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        set(row, bytes, 0, bytes.length);
    }

    /** Makes room to write a value straight into {@link #data}, and returns where it starts. */
    public final int reserve(int mostBytes) {
        if (mostBytes > data.length - used) {
            grow(mostBytes);
        }
        return used;
    }

    /** Gives the row the bytes written since {@link #reserve}, up to {@code end}. */
    public final void setReserved(int row, int end) {
        setSpan(row, used, end);
        used = end;
    }

    private void grow(int extra) {
        long needed = (long) used + extra;
        if (needed > MOST_BYTES) {
            throw new PumphouseException(
                    ErrorCode.LIMIT_EXCEEDED, null, "one column holds more than 2 GB in memory at once");
        }
        long roomy = Math.max(2L * data.length, 16L * starts.length);
        data = Arrays.copyOf(data, (int) Math.min(MOST_BYTES, Math.max(needed, roomy)));
    }

    /** An empty vector of the same sort that shares this one's bytes. */
    BytesVector view(int rows) {
        return new BytesVector(type(), rows, data);
    }

    @Override
    BytesVector takeValues(int[] rows) {
        BytesVector taken = view(rows.length);
        for (int i = 0; i < rows.length; i++) {
            if (rows[i] >= 0) {
                taken.setSpan(i, starts[rows[i]], ends[rows[i]]);
            }
        }
        return taken;
    }

    @Override
    void copyValue(int row, Vector from, int fromRow) {
        BytesVector bytes = (BytesVector) from;
        set(row, bytes.data, bytes.starts[fromRow], bytes.ends[fromRow]);
    }

    @Override
    final Object box(int row) {
        return switch (type().kind()) {
            case BINARY -> Arrays.copyOfRange(data, starts[row], ends[row]);
            case UUID -> {
                ByteBuffer bytes = ByteBuffer.wrap(data, starts[row], UUID_BYTES);
                yield new UUID(bytes.getLong(), bytes.getLong());
            }
            default -> string(row);
        };
    }

    @Override
    final void unbox(int row, Object value) {
        if (value instanceof UUID id) {
            ByteBuffer bytes = ByteBuffer.allocate(UUID_BYTES);
            set(
                    row,
                    bytes.putLong(id.getMostSignificantBits())
                            .putLong(id.getLeastSignificantBits())
                            .array(),
                    0,
                    UUID_BYTES);
        } else if (value instanceof byte[] bytes) {
            set(row, bytes, 0, bytes.length);
        } else {
            set(row, (String) value);
        }
    }
}

package io.pumphouse.pump.increment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.LongVector;
import io.pumphouse.api.rows.Vector;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/**
 * The rows near the watermark that have been loaded, each as its place and a hash of its key. With these, a late row
 * that shares the highest value or falls in the overlap is loaded, and its neighbours are not loaded again.
 */
final class Edge {
    private static final int MOST_ROWS = 500_000;
    private static final int FIRST_ROOM = 8192;
    private static final long FNV_PRIME = 0x100000001b3L;
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    private record Row(long place, long hash) {}

    /** Counted, so that a key which is not unique loses no row. */
    private final Map<Row, Integer> unmet = new HashMap<>();

    private long[] pairs = new long[FIRST_ROOM];
    private int length;
    private long floor;

    /** With no rows, and forgetting those below this place. */
    Edge(long floor) {
        this.floor = floor;
    }

    static Edge decode(String text) {
        LongBuffer stored = ByteBuffer.wrap(Base64.getDecoder().decode(text)).asLongBuffer();
        Edge edge = new Edge(stored.get());
        while (stored.hasRemaining()) {
            Row row = new Row(stored.get(), stored.get());
            edge.unmet.merge(row, 1, Integer::sum);
            edge.add(row.place(), row.hash());
        }
        return edge;
    }

    String encode() {
        prune();
        ByteBuffer bytes = ByteBuffer.allocate((length + 1) * Long.BYTES);
        bytes.asLongBuffer().put(floor).put(pairs, 0, length);
        return Base64.getEncoder().encodeToString(bytes.array());
    }

    /** The lowest place that is read. */
    long floor() {
        return floor;
    }

    void raiseFloor(long place) {
        floor = Math.max(floor, place);
    }

    /** Whether an earlier run loaded this row. */
    boolean meet(long place, long hash) {
        Row row = new Row(place, hash);
        int left = unmet.getOrDefault(row, 0);
        if (left > 0) {
            unmet.put(row, left - 1);
        }
        return left > 0;
    }

    void add(long place, long hash) {
        if (length == pairs.length) {
            prune();
            pairs = length > pairs.length / 2 ? Arrays.copyOf(pairs, pairs.length * 2) : pairs;
        }
        pairs[length++] = place;
        pairs[length++] = hash;
    }

    private void prune() {
        int kept = 0;
        for (int i = 0; i < length; i += 2) {
            if (pairs[i] >= floor) {
                pairs[kept++] = pairs[i];
                pairs[kept++] = pairs[i + 1];
            }
        }
        length = kept;
        if (length / 2 > MOST_ROWS) {
            throw new PumphouseException(
                    ErrorCode.LIMIT_EXCEEDED,
                    null,
                    "over " + MOST_ROWS
                            + " rows share a value or lie within the overlap, too many to remember; shorten 'overlap',"
                            + " use a finer column, or upsert with no 'key' in 'incremental'");
        }
    }

    /** A stored format: the same values must always give the same hash. */
    static long hash(Batch batch, int[] key, int row) {
        long hash = 0;
        for (int column : key) {
            Vector values = batch.vector(column);
            long part;
            if (values.isNull(row)) {
                part = GOLDEN;
            } else if (values instanceof LongVector numbers) {
                part = numbers.get(row);
            } else if (values instanceof BytesVector bytes) {
                part = hash(bytes.data(), bytes.start(row), bytes.end(row));
            } else {
                byte[] text = requireNonNull(values.text(row)).getBytes(UTF_8);
                part = hash(text, 0, text.length);
            }
            hash = (hash ^ part) * GOLDEN;
            hash ^= hash >>> Integer.SIZE;
        }
        return hash;
    }

    private static long hash(byte[] bytes, int start, int end) {
        long hash = FNV_PRIME;
        for (int i = start; i < end; i++) {
            hash = (hash ^ Byte.toUnsignedInt(bytes[i])) * FNV_PRIME;
        }
        return hash;
    }
}

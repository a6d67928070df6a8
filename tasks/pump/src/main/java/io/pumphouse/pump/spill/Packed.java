package io.pumphouse.pump.spill;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.DecimalVector;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.api.rows.Words;
import java.util.Arrays;
import java.util.List;

/**
 * A string of bytes for each row of a batch, written a column at a time. Its maker reuses it for the next batch.
 * Every string has room after it, so that it can be read and written in whole words.
 */
public final class Packed {
    private static final int ROOM_FOR_A_NUMBER = 12;
    private static final int MOST_BYTES = 1 << 30;

    private byte[] data = {};
    private int[] starts = {};
    private int[] ends = {};
    private int size;

    /** Starts an empty string for each row, with room for its values if they may take {@code spread} times their size. */
    public void layOut(List<Vector> columns, int rows, int spread) {
        size = rows;
        if (starts.length < rows) {
            starts = new int[rows];
            ends = new int[rows];
        }
        Arrays.fill(ends, 0, rows, 0);
        for (Vector column : columns) {
            if (column instanceof BytesVector bytes) {
                measure(bytes);
            } else if (column instanceof DecimalVector decimals) {
                measure(decimals);
            }
        }
        long next = 0;
        for (int row = 0; row < rows; row++) {
            starts[row] = (int) next;
            next += (ends[row] + (columns.size() + 2L) * ROOM_FOR_A_NUMBER) * spread + Words.OVERSHOOT;
            ends[row] = starts[row];
        }
        if (next > MOST_BYTES) {
            throw new PumphouseException(
                    ErrorCode.LIMIT_EXCEEDED,
                    null,
                    "one batch of rows needs over 1 GB; drop its longest columns first");
        }
        if (data.length < next) {
            data = new byte[(int) (next + next / 8)];
        }
    }

    private void measure(BytesVector bytes) {
        for (int row = 0; row < size; row++) {
            ends[row] += bytes.isNull(row) ? 0 : bytes.length(row);
        }
    }

    private void measure(DecimalVector decimals) {
        for (int row = 0; row < size; row++) {
            if (!decimals.isNull(row) && !decimals.isCompact(row)) {
                ends[row] += decimals.get(row).precision() + decimals.get(row).scale();
            }
        }
    }

    public int size() {
        return size;
    }

    public byte[] data() {
        return data;
    }

    public int start(int row) {
        return starts[row];
    }

    public int end(int row) {
        return ends[row];
    }

    public void setEnd(int row, int end) {
        ends[row] = end;
    }

    public byte[] copy(int row) {
        return Arrays.copyOfRange(data, starts[row], ends[row]);
    }

    /** Compares as unsigned bytes. */
    public int compare(int row, byte[] other, int from, int to) {
        return Arrays.compareUnsigned(data, starts[row], ends[row], other, from, to);
    }
}

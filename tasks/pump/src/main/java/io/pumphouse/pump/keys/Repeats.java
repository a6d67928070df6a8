package io.pumphouse.pump.keys;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.pump.spill.Cancellation;
import io.pumphouse.pump.spill.Cursor;
import io.pumphouse.pump.spill.MemoryBudget;
import io.pumphouse.pump.spill.Packed;
import io.pumphouse.pump.spill.RecordSorter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows whose key an earlier row has, and says which row that was. Keys are held in memory until {@link #isFull}.
 * From then on every batch must be {@linkplain #foresee foreseen} before any more are given, in the same order, to
 * {@link #find}. {@link RepeatFinding} sees to that.
 */
public final class Repeats implements AutoCloseable {
    @FunctionalInterface
    public interface Listener {
        void repeat(int row, Origin firstOrigin, long firstRow);
    }

    // What follows the key of a foreseen row: its turn among such rows, and then its origin's number and its own.
    private static final int PLACE_BYTES = Integer.BYTES + Long.BYTES;
    private static final int TAIL_BYTES = Long.BYTES + PLACE_BYTES;

    private final int[] key;
    private final KeyEncoder encoder;
    private final KeyNumbers seen = new KeyNumbers();
    private final MemoryBudget.Share memory = MemoryBudget.shared().newShare();
    private final List<Origin> origins = new ArrayList<>();
    private int[] firstOrigins = new int[64];
    private long[] firstRows = new long[64];
    private boolean full;
    private @Nullable RecordSorter byKey;
    private @Nullable RecordSorter byTurn;
    private @Nullable Cursor repeatsByTurn;
    private @Nullable ByteBuffer nextRepeat;
    private long turn;

    public Repeats(int[] key) {
        this.key = key;
        encoder = KeyEncoder.plain(key.length);
    }

    /** As in {@code row 7}, with the sheet or file if it is not that of {@code beside}. */
    public static String place(Origin origin, long row, Batch beside) {
        String source = origin.source().equals(beside.origin().source()) ? "" : " of " + origin.source();
        boolean namesSheet = origin.sheet() != null && !origin.equals(beside.origin());
        return "row " + row + (namesSheet ? " of sheet " + RowErrors.quote(origin.sheet()) : "") + source;
    }

    boolean isFull() {
        return full;
    }

    public void find(Batch batch, Listener listener) {
        Packed keys = encoder.encode(Keys.pick(batch.vectors(), key), batch.size());
        int origin = numberOf(batch.origin());
        for (int row = 0; row < batch.size(); row++) {
            int known = seen.size();
            int number = seen.numberOf(keys, row, byKey == null);
            if (number == known) {
                remember(number, origin, batch.rowNumber(row));
            } else if (number != KeyNumbers.ABSENT) {
                listener.repeat(row, origins.get(firstOrigins[number]), firstRows[number]);
            } else {
                findForeseen(row, listener);
            }
        }
        full = !memory.hold(seen.bytes() + (long) PLACE_BYTES * firstRows.length) || seen.isFull();
    }

    private int numberOf(Origin origin) {
        int number = origins.lastIndexOf(origin);
        if (number < 0) {
            origins.add(origin);
        }
        return number < 0 ? origins.size() - 1 : number;
    }

    private void remember(int number, int origin, long row) {
        if (number == firstRows.length) {
            firstRows = Arrays.copyOf(firstRows, 2 * number);
            firstOrigins = Arrays.copyOf(firstOrigins, 2 * number);
        }
        firstRows[number] = row;
        firstOrigins[number] = origin;
    }

    void foresee(Batch batch) {
        byKey = byKey == null ? new RecordSorter() : byKey;
        Packed keys = encoder.encode(Keys.pick(batch.vectors(), key), batch.size());
        ByteBuffer bytes = ByteBuffer.wrap(keys.data());
        int origin = numberOf(batch.origin());
        for (int row = 0; row < batch.size(); row++) {
            if (seen.numberOf(keys, row, false) == KeyNumbers.ABSENT) {
                // An encoded key has room after it for two more numbers of twice the size.
                bytes.position(keys.end(row)).putLong(turn++).putInt(origin).putLong(batch.rowNumber(row));
                keys.setEnd(row, bytes.position());
                byKey.add(keys, null, row);
            }
        }
        byKey.settle();
    }

    /** Follows the last {@link #foresee}. Pairs the turn of each repeat with the place of its key's first row. */
    void settle() {
        byTurn = new RecordSorter();
        Packed pair = new Packed();
        pair.layOut(List.of(), 1, 1);
        pair.setEnd(0, TAIL_BYTES);
        byte[] first = new byte[TAIL_BYTES];
        Cursor records = requireNonNull(byKey).cursor();
        for (long count = 0; records.next(); count++) {
            byte[] next = records.key();
            int tail = next.length - TAIL_BYTES;
            if (Arrays.equals(next, 0, tail, first, 0, first.length - TAIL_BYTES)) {
                ByteBuffer.wrap(pair.data()).put(next, tail, Long.BYTES).put(first, tail + Long.BYTES, PLACE_BYTES);
                byTurn.add(pair, null, 0);
            } else {
                first = next;
            }
            if (count % Batch.TARGET_ROWS == 0) {
                Cancellation.check();
                byTurn.settle();
            }
        }
        byKey.close();
        repeatsByTurn = byTurn.cursor();
        turn = 0;
        advance();
    }

    private void findForeseen(int row, Listener listener) {
        if (nextRepeat != null && nextRepeat.getLong(0) == turn) {
            nextRepeat.position(Long.BYTES);
            listener.repeat(row, origins.get(nextRepeat.getInt()), nextRepeat.getLong());
            advance();
        }
        turn++;
    }

    private void advance() {
        nextRepeat = requireNonNull(repeatsByTurn).next() ? ByteBuffer.wrap(repeatsByTurn.key()) : null;
    }

    @Override
    public void close() {
        memory.close();
        if (byKey != null) {
            byKey.close();
        }
        if (byTurn != null) {
            byTurn.close();
        }
    }
}

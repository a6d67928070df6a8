package io.pumphouse.pump.keys;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.pump.spill.Packed;
import org.jspecify.annotations.Nullable;

/** Fails the step at the first row of an input that should have come before the one above it. */
public final class OrderCheck {
    private final int[] columns;
    private final String mend;
    private @Nullable Batch previous;
    private byte[] previousKey = {};

    /** {@code columns} are the key's, for the message. */
    public OrderCheck(int[] columns, String mend) {
        this.columns = columns;
        this.mend = mend;
    }

    public void check(Batch batch, Packed keys) {
        if (batch.size() == 0) {
            return;
        }
        if (previous != null && keys.compare(0, previousKey, 0, previousKey.length) < 0) {
            throw outOfOrder(batch, 0, previous, previous.size() - 1);
        }
        for (int row = 1; row < batch.size(); row++) {
            if (keys.compare(row, keys.data(), keys.start(row - 1), keys.end(row - 1)) < 0) {
                throw outOfOrder(batch, row, batch, row - 1);
            }
        }
        previous = batch;
        previousKey = keys.copy(batch.size() - 1);
    }

    private PumphouseException outOfOrder(Batch batch, int row, Batch above, int rowAbove) {
        return new PumphouseException(
                ErrorCode.NOT_SORTED,
                batch.locate(row, null),
                "the rows are not in order: " + Keys.describe(batch, columns, row) + " comes after "
                        + Keys.describe(above, columns, rowAbove) + "; " + mend);
    }
}

package io.pumphouse.database.load;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.RowErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Batches that the database has not yet answered for. Their rows that passed the screen are numbered from 0. */
final class HeldBatches {
    /** {@code placeOf} leads from each of {@code rows} to its place in the batch as it was given. */
    private record Held(int first, Batch rows, IntUnaryOperator placeOf, RowErrors errors) {}

    private final List<Held> held = new ArrayList<>();
    private int size;
    private long bytes;

    static Batch slice(Batch batch, int from, int to) {
        return to - from == batch.size()
                ? batch
                : batch.take(IntStream.range(from, to).toArray());
    }

    void add(Batch batch, RowErrors screened) {
        int[] places = screened.isEmpty() ? null : screened.goodRows(batch.size());
        Batch rows = places == null ? batch : batch.take(places);
        held.add(new Held(size, rows, row -> places == null ? row : places[row], screened));
        size += rows.size();
        // A batch that was filtered down to a few rows may still keep all that was read with them.
        bytes += Math.max(Batch.TARGET_BYTES, widestText(batch));
    }

    private static int widestText(Batch batch) {
        int widest = 0;
        for (int column = 0; column < batch.schema().size(); column++) {
            if (batch.vector(column) instanceof BytesVector values) {
                widest = Math.max(widest, values.data().length);
            }
        }
        return widest;
    }

    int size() {
        return size;
    }

    /** Roughly. */
    long bytes() {
        return bytes;
    }

    List<Batch> between(int from, int to) {
        List<Batch> parts = new ArrayList<>();
        for (Held batch : held) {
            int start = Math.max(from - batch.first(), 0);
            int end = Math.min(to - batch.first(), batch.rows().size());
            if (start < end) {
                parts.add(slice(batch.rows(), start, end));
            }
        }
        return parts;
    }

    Location locate(int position, @Nullable String column) {
        Held batch = holderOf(position);
        return batch.rows().locate(position - batch.first(), column);
    }

    void refuse(int position, @Nullable String column, String problem) {
        Held batch = holderOf(position);
        int row = position - batch.first();
        batch.errors().add(batch.placeOf().applyAsInt(row), ErrorCode.ROW_REFUSED, column, problem);
    }

    private Held holderOf(int position) {
        int index = held.size() - 1;
        while (held.get(index).first() > position) {
            index--;
        }
        return held.get(index);
    }

    /** Lets go of the batches, and returns the errors of each. */
    List<RowErrors> release() {
        List<RowErrors> errors = held.stream().map(Held::errors).toList();
        held.clear();
        size = 0;
        bytes = 0;
        return errors;
    }
}

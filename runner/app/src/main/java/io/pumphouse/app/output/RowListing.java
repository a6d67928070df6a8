package io.pumphouse.app.output;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.engine.run.RunError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints rows as they are read. */
interface RowListing {
    void add(List<@Nullable String> values);

    void end(boolean more, @Nullable RunError error);

    /** Adds up to {@code limit} rows, ends the listing, and says whether there were more. */
    default boolean addFrom(RowReader reader, long limit) {
        try {
            long left = limit;
            boolean more = false;
            for (Batch batch = next(reader); batch != null; batch = more ? null : next(reader)) {
                for (int row = 0; row < batch.size() && !more; row++) {
                    more = left-- == 0;
                    if (!more) {
                        add(batch.texts(row));
                    }
                }
            }
            end(more, null);
            return more;
        } catch (PumphouseException e) {
            end(true, RunError.of(e));
            throw e;
        }
    }

    private static @Nullable Batch next(RowReader reader) {
        return reader.next(rejected -> {
            throw rejected.problems().get(0).toException();
        });
    }
}

package io.pumphouse.console.design;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.engine.debug.DebugSession;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The first rows of a query, table or file, as text. */
public record Rows(List<String> columns, List<String> types, List<List<@Nullable String>> rows, boolean more) {
    public static final int MOST = 100;

    static Rows of(Schema schema, List<List<@Nullable String>> rows, boolean more) {
        return new Rows(
                schema.names(), Typed.of(schema).stream().map(Typed::type).toList(), rows, more);
    }

    /** {@code batches} gives the reader's next batch, and so decides what becomes of rejected rows. */
    public static Rows first(RowReader reader, Supplier<@Nullable Batch> batches) {
        List<List<@Nullable String>> rows = new ArrayList<>();
        for (Batch batch = batches.get(); batch != null; batch = batches.get()) {
            for (int row = 0; row < batch.size(); row++) {
                if (rows.size() == MOST) {
                    return of(reader.schema(), rows, true);
                }
                rows.add(batch.texts(row).stream().map(DebugSession::shorten).toList());
            }
        }
        return of(reader.schema(), rows, false);
    }
}

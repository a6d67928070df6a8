package io.pumphouse.pump;

import io.pumphouse.api.component.Output;
import io.pumphouse.api.component.Transform;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A reader whose declared columns are converted. A flow takes it apart, to convert on another thread. */
record DeclaredReader(RowReader raw, Transform.Operator conversion) implements RowReader {
    @Override
    public Schema schema() {
        return conversion.schema();
    }

    @Override
    public @Nullable Batch next(Consumer<RejectedRow> rejects) {
        Batch batch = raw.next(rejects);
        if (batch == null) {
            return null;
        }
        List<Batch> converted = new ArrayList<>(1);
        conversion.accept(batch, new Output() {
            @Override
            public void emit(Batch rows) {
                converted.add(rows);
            }

            @Override
            public void reject(Batch rows, RowErrors errors) {
                Rejections.describe(rows, errors, rejects);
            }

            @Override
            public void filtered(int rows) {
                throw new IllegalStateException("a conversion filters no rows");
            }
        });
        return converted.get(0);
    }

    @Override
    public Map<String, Schema> sideOutputs() {
        return raw.sideOutputs();
    }

    @Override
    public void drainSideOutputs(BiConsumer<String, Batch> outputs) {
        raw.drainSideOutputs(outputs);
    }

    @Override
    public double progress() {
        return raw.progress();
    }

    @Override
    public void close() {
        raw.close();
    }
}

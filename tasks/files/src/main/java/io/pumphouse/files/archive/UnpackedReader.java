package io.pumphouse.files.archive;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows of a file inside an archive. Its cells can be read again even after it has closed. */
final class UnpackedReader implements RowReader {
    private final RowReader rows;
    private final Unpacked unpacked;
    private final Map<Supplier<RowReader>, Supplier<RowReader>> rereads = new HashMap<>();
    private boolean closed;

    /** Takes over one use of {@code unpacked}. */
    static RowReader open(Unpacked unpacked, Supplier<RowReader> rows) {
        try {
            return new UnpackedReader(rows.get(), unpacked);
        } catch (RuntimeException | Error e) {
            unpacked.release();
            throw e;
        }
    }

    private UnpackedReader(RowReader rows, Unpacked unpacked) {
        this.rows = rows;
        this.unpacked = unpacked;
    }

    @Override
    public Schema schema() {
        return rows.schema();
    }

    @Override
    public @Nullable Batch next(Consumer<RejectedRow> rejects) {
        Batch batch = rows.next(rejects);
        return batch == null ? null : lasting(batch);
    }

    private Batch lasting(Batch batch) {
        List<Vector> vectors = new ArrayList<>(batch.vectors());
        vectors.replaceAll(vector -> vector instanceof CellVector cells ? lasting(cells) : vector);
        return batch.with(batch.schema(), vectors);
    }

    private CellVector lasting(CellVector cells) {
        CellVector.Source source = cells.source();
        if (source == null) {
            return cells;
        }
        Supplier<RowReader> reread = rereads.computeIfAbsent(source.reread(), inner -> () -> reopen(inner));
        return cells.withSource(new CellVector.Source(reread, source.index()));
    }

    private RowReader reopen(Supplier<RowReader> inner) {
        return open(unpacked, () -> {
            unpacked.acquire();
            return inner.get();
        });
    }

    @Override
    public Map<String, Schema> sideOutputs() {
        return rows.sideOutputs();
    }

    @Override
    public void drainSideOutputs(BiConsumer<String, Batch> outputs) {
        rows.drainSideOutputs((name, batch) -> outputs.accept(name, lasting(batch)));
    }

    @Override
    public double progress() {
        return rows.progress();
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            try {
                rows.close();
            } finally {
                unpacked.release();
            }
        }
    }
}

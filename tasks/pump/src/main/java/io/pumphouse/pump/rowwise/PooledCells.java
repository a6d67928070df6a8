package io.pumphouse.pump.rowwise;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets a question about a whole column, such as its type, be put to all the file columns that were poured into it. */
final class PooledCells implements RowReader {
    private static final Schema SCHEMA = Schema.of(new Column("cells", DataType.CELL));

    private final Deque<Map.Entry<Supplier<RowReader>, List<Integer>>> files;
    private final Deque<Batch> ready = new ArrayDeque<>();
    private @Nullable RowReader file;

    private PooledCells(List<CellVector.Source> parts) {
        Map<Supplier<RowReader>, List<Integer>> columns = new LinkedHashMap<>();
        for (CellVector.Source part : parts) {
            columns.computeIfAbsent(part.reread(), absent -> new ArrayList<>()).add(part.index());
        }
        files = new ArrayDeque<>(columns.entrySet());
    }

    /** Null if some part leads back to no file. */
    static CellVector.@Nullable Source of(List<Vector> parts) {
        Set<CellVector.Source> sources = new LinkedHashSet<>();
        for (Vector part : parts) {
            CellVector.Source source = ((CellVector) part).source();
            if (source == null) {
                return null;
            }
            sources.add(source);
        }
        List<CellVector.Source> distinct = List.copyOf(sources);
        return distinct.size() == 1 ? distinct.get(0) : new CellVector.Source(() -> new PooledCells(distinct), 0);
    }

    @Override
    public Schema schema() {
        return SCHEMA;
    }

    @Override
    public @Nullable Batch next(Consumer<RejectedRow> rejects) {
        while (ready.isEmpty() && !files.isEmpty()) {
            file = file == null ? files.element().getKey().get() : file;
            Batch batch = file.next(rejects);
            if (batch == null) {
                close();
                files.remove();
            } else {
                for (int column : files.element().getValue()) {
                    ready.add(batch.with(SCHEMA, List.of(batch.vector(column))));
                }
            }
        }
        return ready.poll();
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
            file = null;
        }
    }
}

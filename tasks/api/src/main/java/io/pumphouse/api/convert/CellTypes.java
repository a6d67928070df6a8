package io.pumphouse.api.convert;

import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Chooses types for a file's columns, such as for a table that is to be created. */
public final class CellTypes {
    private record Sought(int index, TypeFinder finder) {}

    private CellTypes() {}

    /**
     * The narrowest safe type of each column, from the whole of its file, which is read once. A column with no source
     * is judged by the cells given.
     */
    public static List<DataType> infer(List<CellVector> columns) {
        List<TypeFinder> finders = new ArrayList<>();
        Map<Supplier<RowReader>, List<Sought>> files = new LinkedHashMap<>();
        for (CellVector column : columns) {
            TypeFinder finder = new TypeFinder();
            finders.add(finder);
            CellVector.Source source = column.source();
            if (source == null) {
                finder.add(column);
            } else {
                files.computeIfAbsent(source.reread(), file -> new ArrayList<>())
                        .add(new Sought(source.index(), finder));
            }
        }
        files.forEach(CellTypes::read);
        return finders.stream().map(TypeFinder::type).toList();
    }

    private static void read(Supplier<RowReader> file, List<Sought> columns) {
        try (RowReader reader = file.get()) {
            while (!columns.isEmpty()) {
                Batch batch = ColumnReading.nextBatch(reader);
                if (batch == null) {
                    return;
                }
                for (Sought column : columns) {
                    column.finder().add((CellVector) batch.vector(column.index()));
                }
                columns.removeIf(column -> column.finder().isDone());
            }
        }
    }
}

package io.pumphouse.files;

import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.Formats;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Writes rows as {@code write} would. */
public final class Written {
    private Written() {}

    /** A batch of one column for each vector, named c1, c2 and so on. */
    public static Batch batch(Vector... vectors) {
        return batch(
                IntStream.rangeClosed(1, vectors.length).mapToObj(i -> "c" + i).toList(), vectors);
    }

    public static Batch batch(List<String> names, Vector... vectors) {
        Schema schema = new Schema(IntStream.range(0, vectors.length)
                .mapToObj(i -> new Column(names.get(i), vectors[i].type()))
                .toList());
        return Batch.numbered(schema, List.of(vectors), new Origin("source", null), 1, vectors[0].size());
    }

    public static Vector values(DataType type, Object... values) {
        return Vector.of(type, Arrays.asList(values));
    }

    public static Path to(Path path, Batch rows, Object... settings) {
        String name = path.getFileName().toString();
        try (RowWriter writer = Formats.installed()
                .toWrite(name, null)
                .write(
                        new LocalFile(path, name, extension -> Optional.of(beside(path, extension))),
                        rows.schema(),
                        Settings.toWrite(settings))) {
            write(writer, rows);
            writer.finish();
        }
        return path;
    }

    /** Fails at the first row that {@code write} would reject. */
    public static void write(RowWriter writer, Batch rows) {
        RowErrors errors = new RowErrors();
        writer.check(rows, errors);
        for (RowErrors.RowError first : errors.list()) {
            throw new PumphouseException(first.code(), rows.locate(first.row(), first.column()), first.problem());
        }
        writer.write(rows);
    }

    private static LocalFile beside(Path path, String extension) {
        String name = LocalFile.withExtension(path.getFileName().toString(), extension);
        return new LocalFile(path.resolveSibling(name), name);
    }
}

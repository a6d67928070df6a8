package io.pumphouse.engine.run;

import io.pumphouse.api.Location;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.engine.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A step's rejected rows, one JSON object a line. The file is made when the first one comes. */
final class RejectReport implements AutoCloseable {
    private final Path file;
    private @Nullable Writer writer;

    RejectReport(Path file) {
        this.file = file;
    }

    synchronized void add(RejectedRow row) {
        Location.InData place = row.problems().get(0).location();
        Json line = new Json()
                .put("source", place.source())
                .put("sheet", place.sheet())
                .put("row", place.row())
                .put(
                        "problems",
                        row.problems().stream().map(RejectReport::toJson).toList())
                .put("columns", row.columns())
                .put("values", row.values());
        try {
            if (writer == null) {
                Files.createDirectories(file.getParent());
                writer = Files.newBufferedWriter(file);
            }
            writer.write(line + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Json toJson(RejectedRow.Problem problem) {
        return new Json()
                .put("column", problem.location().column())
                .put("code", problem.code())
                .put("message", problem.text());
    }

    synchronized Optional<Path> file() {
        return writer == null ? Optional.empty() : Optional.of(file);
    }

    @Override
    public synchronized void close() throws IOException {
        if (writer != null) {
            writer.close();
        }
    }
}

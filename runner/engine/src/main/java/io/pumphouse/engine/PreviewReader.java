package io.pumphouse.engine;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.convert.TypeFinder;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives a file's rows as they are to be shown, and learns the types of its cells on the way. */
public final class PreviewReader implements RowReader {
    /**
     * What is known of the file beside its rows.
     *
     * @param types for each column with no type, one that holds the values seen
     * @param rows how many rows were seen
     * @param isWhole whether those are all the file's rows
     */
    public record Findings(Map<String, Output> outputs, Map<String, DataType> types, long rows, boolean isWhole) {}

    /** The first rows of a further output, such as a footer. */
    public record Output(Schema schema, List<List<@Nullable String>> rows) {}

    private final RowReader reader;
    private final long limit;
    private final Map<String, Output> outputs = new LinkedHashMap<>();
    private final Map<Integer, TypeFinder> finders = new LinkedHashMap<>();
    private long rows;
    private boolean ended;

    PreviewReader(RowReader reader, long limit) {
        this.reader = reader;
        this.limit = limit;
        reader.sideOutputs().forEach((name, schema) -> outputs.put(name, new Output(schema, new ArrayList<>())));
    }

    @Override
    public Schema schema() {
        return reader.schema();
    }

    @Override
    public @Nullable Batch next(Consumer<RejectedRow> rejects) {
        Batch batch = read(rejects);
        if (batch == null) {
            return null;
        }
        List<Vector> vectors = batch.vectors().stream().map(ShownValues::of).toList();
        return batch.with(
                new Schema(IntStream.range(0, vectors.size())
                        .mapToObj(i -> new Column(
                                schema().column(i).name(), vectors.get(i).type()))
                        .toList()),
                vectors);
    }

    /** Reads on until it has seen {@code cells} values in all, and a row of each further output, or to the end. */
    public Findings survey(long cells) {
        while (!ended && (lacksAnOutput() || ((rows == 0 || !finders.isEmpty()) && rows * schema().size() < cells))) {
            read(rejected -> {});
        }
        Map<String, DataType> types = new LinkedHashMap<>();
        finders.forEach((column, finder) -> types.put(schema().column(column).name(), finder.type()));
        return new Findings(outputs, types, rows, ended);
    }

    private boolean lacksAnOutput() {
        return limit > 0
                && outputs.values().stream().anyMatch(output -> output.rows().isEmpty());
    }

    private @Nullable Batch read(Consumer<RejectedRow> rejects) {
        Batch batch = reader.next(rejects);
        reader.drainSideOutputs(this::keep);
        ended = batch == null;
        if (batch != null) {
            if (rows == 0) {
                chooseColumns(batch);
            }
            rows += batch.size();
            finders.forEach((column, finder) -> finder.add((CellVector) batch.vector(column)));
        }
        return batch;
    }

    /** A name that several columns have cannot be declared, and is left out. */
    private void chooseColumns(Batch batch) {
        List<String> names = batch.schema().names();
        Map<String, Long> uses = names.stream().collect(Collectors.groupingBy(name -> name, Collectors.counting()));
        for (int column = 0; column < names.size(); column++) {
            if (batch.vector(column) instanceof CellVector cells
                    && cells.source() != null
                    && uses.getOrDefault(names.get(column), 0L) == 1) {
                finders.put(column, new TypeFinder());
            }
        }
    }

    private void keep(String output, Batch batch) {
        List<List<@Nullable String>> kept = requireNonNull(outputs.get(output)).rows();
        for (int row = 0; row < batch.size() && kept.size() < limit; row++) {
            kept.add(batch.texts(row));
        }
    }

    @Override
    public void close() {
        reader.close();
    }
}

package io.pumphouse.files.document;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.api.rows.RejectedRow;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.records.BatchBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a document twice: once for its columns, and once for its records, which are numbered from 1. */
final class DocumentReader implements RowReader {
    private final LocalFile file;
    private final Origin origin;
    private final Document document;
    private final Layout layout;
    private final FlatTable shown;
    private final Map<FlatTable, BatchBuilder> builders = new HashMap<>();
    private final Map<FlatTable, List<Batch>> done = new HashMap<>();
    private Shape open;
    private long number;
    private boolean ended;
    private boolean hasFullBatch;

    static RowReader open(LocalFile file, ReadOptions options, Document.Opener opener) {
        try (Document document = opener.open()) {
            Layout.Survey survey = new Layout.Survey(file, options, Shape.survey(document, file), document.isXml());
            return new DocumentReader(survey, opener, null);
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
    }

    /** Gives the rows of {@code output} or, if that is null, the records, with the outputs beside them. */
    private DocumentReader(Layout.Survey survey, Document.Opener opener, @Nullable String output) {
        file = survey.file();
        origin = new Origin(file.name(), null);
        layout = new Layout(survey);
        open = survey.root();
        shown = output == null ? layout.records : requireNonNull(layout.outputs.get(output));
        builders.put(
                layout.records,
                new BatchBuilder(layout.schema, origin, () -> new DocumentReader(survey, opener, null)));
        layout.outputs.forEach((name, table) -> builders.put(
                table,
                new BatchBuilder(new Schema(table.columns()), origin, () -> new DocumentReader(survey, opener, name))));
        builders.keySet().forEach(table -> done.put(table, new ArrayList<>()));
        try {
            document = opener.open();
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
    }

    @Override
    public Schema schema() {
        return requireNonNull(builders.get(shown)).schema();
    }

    @Override
    public @Nullable Batch next(Consumer<RejectedRow> rejects) {
        List<Batch> ready = requireNonNull(done.get(shown));
        while (ready.isEmpty() && !ended) {
            // Whoever wants the other outputs has taken them since the last call.
            done.values().forEach(List::clear);
            try {
                readSome();
            } catch (IOException e) {
                throw InputFiles.failure(file, e);
            }
        }
        return ready.isEmpty() ? null : ready.remove(0);
    }

    private void readSome() throws IOException {
        BatchBuilder records = requireNonNull(builders.get(layout.records));
        hasFullBatch = false;
        while (!ended && !hasFullBatch && !records.isFull()) {
            Node record = nextRecord();
            ended = record == null;
            if (record != null && !record.isNull) {
                layout.records.add(record, ++number, this::withRoom, null);
            }
        }
        builders.forEach((table, rows) -> {
            if (rows.row() > 0) {
                requireNonNull(done.get(table)).add(rows.take());
            }
        });
    }

    private BatchBuilder withRoom(FlatTable table) {
        BatchBuilder rows = requireNonNull(builders.get(table));
        if (rows.isFull()) {
            hasFullBatch = true;
            requireNonNull(done.get(table)).add(rows.take());
        }
        return rows;
    }

    private @Nullable Node nextRecord() throws IOException {
        for (Document.Step step = document.next(); step != Document.Step.END; step = document.next()) {
            if (step == Document.Step.CLOSE) {
                open = requireNonNull(open.parent);
            } else if (step == Document.Step.OPEN) {
                Shape child = Node.childOf(open, document);
                if (child == layout.recordShape) {
                    return Node.read(document, child, origin.at(number + 1, null));
                }
                open = child;
            }
        }
        return null;
    }

    @Override
    public Map<String, Schema> sideOutputs() {
        Map<String, Schema> schemas = new LinkedHashMap<>();
        if (shown == layout.records) {
            layout.outputs.forEach((name, table) ->
                    schemas.put(name, requireNonNull(builders.get(table)).schema()));
        }
        return schemas;
    }

    @Override
    public void drainSideOutputs(BiConsumer<String, Batch> outputs) {
        if (shown == layout.records) {
            layout.outputs.forEach((name, table) -> {
                List<Batch> batches = requireNonNull(done.get(table));
                batches.forEach(batch -> outputs.accept(name, batch));
                batches.clear();
            });
        }
    }

    @Override
    public double progress() {
        return document.progress();
    }

    @Override
    public void close() {
        try {
            document.close();
        } catch (IOException e) {
            throw InputFiles.failure(file, e);
        }
    }
}

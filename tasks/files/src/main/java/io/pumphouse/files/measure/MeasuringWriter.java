package io.pumphouse.files.measure;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.convert.CellTypes;
import io.pumphouse.api.convert.Conversion;
import io.pumphouse.api.convert.Conversions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.DataType.Kind;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.files.records.Scratch;
import io.pumphouse.files.records.Writing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Types a file's cells as a new table would, and holds the rows on disk until every column's size is known. */
public final class MeasuringWriter implements RowWriter {
    private final LocalFile file;
    private final Schema input;
    private final MeasuredFile target;
    private final Scratch scratch = new Scratch();
    private @Nullable Typed typed;
    private @Nullable Converted last;

    private record Converted(Batch from, Batch to) {}

    private record Typed(Schema schema, List<Conversion> conversions, List<Measure> measures, SpooledRows rows) {}

    public MeasuringWriter(LocalFile file, Schema input, MeasuredFile target) {
        this.file = file;
        this.input = input;
        this.target = target;
    }

    private Typed typed(@Nullable Batch first) throws IOException {
        if (typed != null) {
            return typed;
        }
        List<CellVector> cells = new ArrayList<>();
        for (int i = 0; i < input.size(); i++) {
            if (input.column(i).type().kind() == Kind.CELL) {
                CellVector column = first == null ? null : (CellVector) first.vector(i);
                // Cells that cannot be read again would be typed by a sample, so they stay text.
                cells.add(column == null || column.source() == null ? new CellVector(0, null) : column);
            }
        }
        Iterator<DataType> inferred = CellTypes.infer(cells).iterator();
        Schema schema = new Schema(input.columns().stream()
                .map(column -> column.type().kind() == Kind.CELL ? new Column(column.name(), inferred.next()) : column)
                .toList());
        typed = new Typed(
                schema,
                IntStream.range(0, input.size())
                        .mapToObj(i -> Conversions.between(
                                input.column(i).type(),
                                schema.column(i).type(),
                                input.column(i).name()))
                        .toList(),
                schema.columns().stream().map(Measure::new).toList(),
                new SpooledRows(scratch.newFile(), schema.columns()));
        return typed;
    }

    @Override
    public void check(Batch batch, RowErrors errors) {
        try {
            target.check(convert(batch, errors), errors);
        } catch (IOException e) {
            throw Writing.failure(file, e);
        }
    }

    /** A batch with no bad row comes twice, to be checked and to be written, and is converted once. */
    private Batch convert(Batch batch, RowErrors errors) throws IOException {
        if (last == null || !last.from().equals(batch)) {
            Typed columns = typed(batch);
            List<Vector> vectors = IntStream.range(0, input.size())
                    .mapToObj(i -> columns.conversions().get(i).apply(batch.vector(i), errors))
                    .toList();
            last = new Converted(batch, batch.with(columns.schema(), vectors));
        }
        return last.to();
    }

    @Override
    public void write(Batch batch) {
        try {
            Typed columns = typed(batch);
            Batch converted = convert(batch, new RowErrors());
            target.measure(converted);
            for (int i = 0; i < input.size(); i++) {
                columns.measures().get(i).add(converted.vector(i));
            }
            columns.rows().add(converted);
        } catch (IOException e) {
            throw Writing.failure(file, e);
        }
    }

    @Override
    public void finish() {
        try {
            Typed columns = typed(null);
            target.write(columns.measures(), columns.rows(), scratch);
        } catch (IOException e) {
            throw Writing.failure(file, e);
        }
    }

    @Override
    public void close() {
        try (scratch) {
            if (typed != null) {
                typed.rows().close();
            }
        } catch (IOException e) {
            throw Writing.failure(file, e);
        }
    }
}

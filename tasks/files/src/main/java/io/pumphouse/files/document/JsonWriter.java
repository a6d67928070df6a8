package io.pumphouse.files.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.api.rows.DataType.Kind;
import io.pumphouse.api.rows.DoubleVector;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.files.records.TextOutput;
import io.pumphouse.files.records.Writing;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Writes an object on each line, bare or as the items of one array. Numbers keep all their digits. */
final class JsonWriter implements RowWriter {
    private static final byte[] NULL = "null".getBytes(UTF_8);

    private final boolean lines;
    private final byte[][] keys;

    private final TextOutput output;
    private boolean hasRows;

    JsonWriter(LocalFile file, Schema schema, WriteOptions options, boolean lines) {
        TextOutput.requireLineEnds(file, options);
        Writing.checkDistinct(file, schema, Function.identity());
        this.lines = lines;
        keys = new byte[schema.size()][];
        Arrays.setAll(
                keys,
                i -> JsonText.quote(schema.column(i).name(), new StringBuilder(i == 0 ? "{" : ","))
                        .append(':')
                        .toString()
                        .getBytes(UTF_8));

        output = new TextOutput(file, options);
        output.repeat('[', lines ? 0 : 1);
    }

    @Override
    public void write(Batch batch) {
        List<BytesVector> vectors = Writing.texts(batch.vectors());
        for (int row = 0; row < batch.size(); row++) {
            if (!lines) {
                output.repeat(',', hasRows ? 1 : 0);
                output.endLine();
            }
            hasRows = true;
            for (int i = 0; i < keys.length; i++) {
                output.put(keys[i]);
                put(vectors.get(i), row, isBare(batch.vector(i), row) ? 0 : 1);
            }
            output.repeat('}', 1);
            if (lines) {
                output.endLine();
            }
        }
    }

    private void put(BytesVector texts, int row, int quotes) {
        if (texts.isNull(row)) {
            output.put(NULL);
        } else {
            output.repeat('"', quotes);
            output.putEscaped(texts, row, JsonText.ESCAPES);
            output.repeat('"', quotes);
        }
    }

    /** JSON has no number for NaN or infinity. */
    private static boolean isBare(Vector values, int row) {
        if (values instanceof CellVector cells) {
            return cells.kind(row) == CellKind.NUMBER || cells.kind(row) == CellKind.BOOLEAN;
        }
        Kind kind = values.type().kind();
        return values instanceof DoubleVector doubles
                ? Double.isFinite(doubles.get(row))
                : kind.isNumber() || kind == Kind.BOOLEAN;
    }

    @Override
    public void finish() {
        if (!lines) {
            output.endLine();
            output.repeat(']', 1);
            output.endLine();
        }
        output.finish();
    }

    @Override
    public void close() {
        output.close();
    }
}

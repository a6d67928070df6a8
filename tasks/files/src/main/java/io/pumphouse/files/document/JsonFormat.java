package io.pumphouse.files.document;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.FileFormat;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.files.records.Applicable;
import io.pumphouse.files.records.TextInput;
import java.util.List;

/** A JSON document that holds a list of records. It reads JSON Lines too. */
public sealed class JsonFormat implements FileFormat permits JsonLinesFormat {
    private static final String WHAT = "JSON";

    @Override
    public String name() {
        return "json";
    }

    boolean isLines() {
        return false;
    }

    @Override
    public Match recognises(Specimen specimen) {
        String start = TextInput.start(specimen);
        return (start.startsWith("{") || start.startsWith("[")) && JsonDocument.startsWithValue(start)
                ? Match.LIKELY
                : Match.NO;
    }

    @Override
    public final RowReader read(LocalFile file, ReadOptions options) {
        Applicable.toRecords(file, options, WHAT, "records", "children", "parentKey");
        return DocumentReader.open(
                file, options, () -> new JsonDocument(file, options.layout().encoding(), isLines()));
    }

    @Override
    public List<String> writesExtensions() {
        return List.of("json");
    }

    @Override
    public final RowWriter write(LocalFile file, Schema schema, WriteOptions options) {
        Applicable.toWrite(file, options, WHAT, "lineEnd");
        return new JsonWriter(file, schema, options, isLines());
    }
}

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
        if (start.startsWith("{") || start.startsWith("[")) {
            return JsonDocument.startsWithValue(start) ? Match.LIKELY : Match.NO;
        }
        // JSON under a comment or in a code fence is faulty, but must not pass for one column of text.
        boolean isRemarkedOn = !start.isEmpty()
                && "/#`".indexOf(start.charAt(0)) >= 0
                && start.matches("(?s)(?:(?://|#|```)[^\\n]*+\\s*+|/\\*(?>.*?\\*/)\\s*+){1,50}[\\[\\s]*+\\{\\s*\".*");
        return isRemarkedOn ? Match.LIKELY : Match.NO;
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

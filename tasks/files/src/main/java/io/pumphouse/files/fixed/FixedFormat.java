package io.pumphouse.files.fixed;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.FileFormat;
import io.pumphouse.api.format.FixedField;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.records.Applicable;
import io.pumphouse.files.records.RecordReader;
import java.util.List;

/** Text whose columns lie at stated positions. Nothing in the content shows them, so {@code fields} chooses it. */
public final class FixedFormat implements FileFormat {
    private static final String WHAT = "fixed-width text";

    @Override
    public String name() {
        return "fixed";
    }

    @Override
    public Match recognises(Specimen specimen) {
        return Match.NO;
    }

    @Override
    public RowReader read(LocalFile file, ReadOptions options) {
        Applicable.toRecords(file, options, WHAT, "fields", "recordLength", "skipLines", "header");
        requireFields(file, options.structure().fields());
        return RecordReader.open(file, options, () -> new FixedRecords(file, options));
    }

    @Override
    public RowWriter write(LocalFile file, Schema schema, WriteOptions options) {
        Applicable.toWrite(file, options, WHAT, "fields", "encoding", "lineEnd", "byteOrderMark");
        requireFields(file, options.fields());
        return new FixedWriter(file, schema, options);
    }

    private static void requireFields(LocalFile file, List<FixedField> fields) {
        if (fields.isEmpty()) {
            throw InputFiles.failure(
                    ErrorCode.MISSING_SETTING,
                    file,
                    WHAT + " needs 'fields'; give them as in [{ name: code, start: 1, width: 6 }]");
        }
    }
}

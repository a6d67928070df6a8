package io.pumphouse.files.text;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.FileFormat;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.RowReader;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.fixed.FixedFormat;
import io.pumphouse.files.grid.GridReader;
import io.pumphouse.files.records.Applicable;
import java.util.List;
import java.util.Locale;

/** Text with a delimiter between its fields, such as CSV. */
public final class DelimitedFormat implements FileFormat {
    private static final String WHAT = "delimited text";

    @Override
    public String name() {
        return "delimited";
    }

    /** Takes what no other format claims, so that {@link #read} can say what an unreadable file seems to be. */
    @Override
    public Match recognises(Specimen specimen) {
        return Match.POSSIBLE;
    }

    @Override
    public RowReader read(LocalFile file, ReadOptions options) {
        if (!options.structure().fields().isEmpty()) {
            return new FixedFormat().read(file, options);
        }
        Applicable.toGrid(file, options, WHAT);
        return read(file, options, Batch.TARGET_BYTES);
    }

    RowReader read(LocalFile file, ReadOptions options, int bufferBytes) {
        ReadOptions.Layout layout = options.layout();
        if (layout.range() != null || (layout.sheet() != null && !layout.sheet().equals("1"))) {
            throw InputFiles.failure(
                    ErrorCode.BAD_SETTING,
                    file,
                    "'" + (layout.range() != null ? "range" : "sheet")
                            + "' is for workbooks, and this is not one; leave the setting out, or send a workbook");
        }
        return GridReader.open(
                () -> DelimitedGrid.open(file, layout, bufferBytes),
                () -> DelimitedGrid.open(file, layout.fromTop(), bufferBytes),
                options);
    }

    @Override
    public List<String> writesExtensions() {
        return List.of("csv", "tsv", "psv", "txt");
    }

    @Override
    public RowWriter write(LocalFile file, Schema schema, WriteOptions options) {
        if (!options.fields().isEmpty()) {
            return new FixedFormat().write(file, schema, options);
        }
        Applicable.toWrite(
                file, options, WHAT, "delimiter", "encoding", "quote", "quoteAll", "lineEnd", "byteOrderMark");
        String name = file.name().toLowerCase(Locale.ROOT);
        int usual = name.endsWith(".tsv") ? '\t' : name.endsWith(".psv") ? '|' : ',';
        int quote = Dialect.quote(options.quote());
        int delimiter = options.delimiter() == null ? usual : Dialect.character("delimiter", options.delimiter());
        if (options.quoteAll() && quote == Dialect.NONE) {
            throw InputFiles.failure(ErrorCode.BAD_SETTING, file, "'quoteAll' needs a 'quote'; leave one out");
        }
        return new DelimitedWriter(file, schema, options, new Dialect(usual, quote, quote).withDelimiter(delimiter));
    }
}

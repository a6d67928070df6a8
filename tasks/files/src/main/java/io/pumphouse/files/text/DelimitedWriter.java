package io.pumphouse.files.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.records.Writing;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** Writes RFC 4180 text. Null is a bare empty field, and empty text is a pair of quotes. */
final class DelimitedWriter implements RowWriter {
    private static final int FLUSH_BYTES = 256 * 1024;
    private static final String NEEDS_QUOTES = "holds the delimiter or a line end; change it, or set a 'quote'";

    private final LocalFile file;
    private final Schema schema;

    private final DelimitedLines lines;
    private final boolean hasNoQuote;
    private final @Nullable CharsetEncoder encoder;
    private final OutputStream output;
    private final Writer encoded;

    DelimitedWriter(LocalFile file, Schema schema, WriteOptions options, Dialect dialect) {
        this.file = file;
        this.schema = schema;
        lines = new DelimitedLines(file, options, dialect);
        hasNoQuote = dialect.quote() == Dialect.NONE;

        Charset encoding = requireNonNullElse(options.encoding(), UTF_8);
        encoder = encoding.equals(UTF_8) ? null : Writing.encoder(file, encoding);

        // Where another delimiter could be taken for the real one, it is quoted too.
        lines.quote(Dialect.USUAL_DELIMITERS);
        if (options.header()) {
            addHeader(encoding);
        }
        lines.quote(schema.size() == 1 ? Dialect.USUAL_DELIMITERS : "");
        try {
            output = Files.newOutputStream(file.path());
        } catch (IOException e) {
            throw Writing.failure(file, e);
        }
        encoded = new OutputStreamWriter(output, encoding);
    }

    private void addHeader(Charset encoding) {
        BytesVector[] names = new BytesVector[schema.size()];
        for (int i = 0; i < names.length; i++) {
            names[i] = new BytesVector(DataType.STRING, 1);
            names[i].set(0, schema.column(i).name());
            if (!canEncode(names[i], 0)) {
                throw InputFiles.failure(
                        ErrorCode.BAD_ENCODING,
                        file,
                        RowErrors.quote(names[i].string(0)) + " " + Writing.unmappable(encoding));
            }
        }
        if (hasNoQuote && lines.firstNeedingQuotes(names, 0) >= 0) {
            String name = RowErrors.quote(names[lines.firstNeedingQuotes(names, 0)].string(0));
            throw InputFiles.failure(ErrorCode.BAD_VALUE, file, name + " " + NEEDS_QUOTES);
        }
        lines.add(names, 0);
    }

    @Override
    public void check(Batch batch, RowErrors errors) {
        if (encoder == null && !hasNoQuote) {
            return;
        }
        Vector[] columns = spelt(batch);
        for (int row = 0; row < batch.size(); row++) {
            for (int i = 0; encoder != null && i < columns.length; i++) {
                if (columns[i] instanceof BytesVector text && !canEncode(text, row)) {
                    Writing.refuse(
                            errors, ErrorCode.BAD_ENCODING, batch, row, i, Writing.unmappable(encoder.charset()));
                }
            }
            int unsafe = hasNoQuote ? lines.firstNeedingQuotes(columns, row) : -1;
            if (unsafe >= 0) {
                Writing.refuse(errors, ErrorCode.BAD_VALUE, batch, row, unsafe, NEEDS_QUOTES);
            }
        }
    }

    @Override
    public void write(Batch batch) {
        Vector[] columns = spelt(batch);
        for (int row = 0; row < batch.size(); row++) {
            lines.add(columns, row);
            if (lines.size() >= FLUSH_BYTES) {
                flush();
            }
        }
    }

    private Vector[] spelt(Batch batch) {
        return batch.vectors().stream()
                .map(values -> lines.takesAsItIs(values) ? values : Writing.text(values))
                .toArray(Vector[]::new);
    }

    private boolean canEncode(BytesVector column, int row) {
        return encoder == null
                || column.isNull(row)
                || !Writing.holds(column, row, next -> next < 0)
                || encoder.canEncode(column.string(row));
    }

    private void flush() {
        try {
            if (encoder == null) {
                output.write(lines.bytes(), 0, lines.size());
            } else {
                encoded.write(new String(lines.bytes(), 0, lines.size(), UTF_8));
            }
            lines.clear();
        } catch (IOException e) {
            throw Writing.failure(file, e);
        }
    }

    @Override
    public void finish() {
        flush();
        close();
    }

    @Override
    public void close() {
        try {
            encoded.close();
        } catch (IOException e) {
            throw Writing.failure(file, e);
        }
    }
}

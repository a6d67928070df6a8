package io.pumphouse.files.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.convert.Conversion;
import io.pumphouse.api.convert.Spelling;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.rows.Batch;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.api.rows.RowWriter;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.api.rows.Words;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.records.TextOutput;
import io.pumphouse.files.records.Writing;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes RFC 4180 text. Null is a bare empty field, and empty text is a pair of quotes. */
final class DelimitedWriter implements RowWriter {
    private static final int FLUSH_BYTES = 256 * 1024;
    private static final String NEEDS_QUOTES = "holds the delimiter or a line end; change it, or set a 'quote'";

    private final LocalFile file;
    private final Schema schema;
    private final List<Conversion> conversions;
    private final byte delimiter;
    private final boolean valuesNeedNoQuotes;
    private final boolean hasUsualQuotes;
    private final int quote;
    private final boolean quoteAll;
    private final byte[] lineEnd;
    private final boolean[] needsQuotes = new boolean[256];
    private final @Nullable CharsetEncoder encoder;
    private final OutputStream output;
    private final Writer encoded;
    private byte[] buffer;
    private int used;
    private boolean quotesOthers;

    DelimitedWriter(LocalFile file, Schema schema, WriteOptions options, Dialect dialect) {
        this.file = file;
        this.schema = schema;
        delimiter = (byte) dialect.delimiter();
        quote = dialect.quote();
        quoteAll = options.quoteAll();
        TextOutput.requireLineEnds(file, options);
        lineEnd = options.lineEnd().text().getBytes(UTF_8);
        buffer = TextOutput.mark(file, options);
        used = buffer.length;
        conversions = Writing.conversions(schema, column -> DataType.STRING);
        hasUsualQuotes = quote == '"' && !quoteAll;
        valuesNeedNoQuotes = hasUsualQuotes && !Character.isLetterOrDigit(delimiter) && "+-.:".indexOf(delimiter) < 0;
        Charset encoding = requireNonNullElse(options.encoding(), UTF_8);
        encoder = encoding.equals(UTF_8) ? null : Writing.encoder(file, encoding);

        // Where another delimiter could be taken for the real one, it is quoted too.
        quote(Dialect.USUAL_DELIMITERS);
        if (options.header()) {
            addHeader(encoding);
        }
        quote(schema.size() == 1 ? Dialect.USUAL_DELIMITERS : "");
        try {
            output = Files.newOutputStream(file.path());
        } catch (IOException e) {
            throw Writing.failure(file, e);
        }
        encoded = new OutputStreamWriter(output, encoding);
    }

    private void quote(String others) {
        quotesOthers = !others.isEmpty();
        Arrays.fill(needsQuotes, false);
        for (byte character :
                ("\r\n" + (char) delimiter + (quote == Dialect.NONE ? "" : (char) quote + others)).getBytes(UTF_8)) {
            needsQuotes[character] = true;
        }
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
        if (quote == Dialect.NONE && firstNeedingQuotes(names, 0) >= 0) {
            String name = RowErrors.quote(names[firstNeedingQuotes(names, 0)].string(0));
            throw InputFiles.failure(ErrorCode.BAD_VALUE, file, name + " " + NEEDS_QUOTES);
        }
        addRow(names, 0);
    }

    @Override
    public void write(Batch batch) {
        Vector[] columns = new Vector[conversions.size()];
        RowErrors errors = new RowErrors();
        for (int i = 0; i < columns.length; i++) {
            Vector values = batch.vector(i);
            columns[i] = isWrittenAsItIs(values) ? values : conversions.get(i).apply(values, errors);
        }
        Writing.failAtFirst(errors, batch);
        for (int row = 0; row < batch.size(); row++) {
            if (encoder != null || quote == Dialect.NONE) {
                check(batch, columns, row);
            }
            addRow(columns, row);
            if (used >= FLUSH_BYTES) {
                flush();
            }
        }
    }

    /** Numbers and dates are spelt straight into the buffer, unless the delimiter could be one of their characters. */
    private boolean isWrittenAsItIs(Vector values) {
        if (values instanceof CellVector cells) {
            return cells.isAllText();
        }
        return !(values instanceof BytesVector) && valuesNeedNoQuotes;
    }

    private void check(Batch batch, Vector[] columns, int row) {
        for (int i = 0; encoder != null && i < columns.length; i++) {
            if (columns[i] instanceof BytesVector text && !canEncode(text, row)) {
                throw Writing.refusal(ErrorCode.BAD_ENCODING, batch, row, i, Writing.unmappable(encoder.charset()));
            }
        }
        int unsafe = quote == Dialect.NONE ? firstNeedingQuotes(columns, row) : -1;
        if (unsafe >= 0) {
            throw Writing.refusal(ErrorCode.BAD_VALUE, batch, row, unsafe, NEEDS_QUOTES);
        }
    }

    /** The column, or -1. */
    private int firstNeedingQuotes(Vector[] columns, int row) {
        for (int i = 0; i < columns.length; i++) {
            BytesVector text = (BytesVector) columns[i];
            for (int at = text.start(row); !text.isNull(row) && at < text.end(row); at++) {
                if (needsQuotes[text.data()[at] & 0xFF]) {
                    return i;
                }
            }
        }
        return -1;
    }

    private boolean canEncode(BytesVector column, int row) {
        for (int at = column.start(row); encoder != null && !column.isNull(row) && at < column.end(row); at++) {
            if (column.data()[at] < 0) {
                return encoder.canEncode(column.string(row));
            }
        }
        return true;
    }

    private void addRow(Vector[] columns, int row) {
        for (Vector column : columns) {
            reserve(Spelling.MOST_BYTES + 1);
            if (column.isNull(row)) {
                // Readers skip an empty line, so a row that is a single null has to be written as empty text.
                if (columns.length == 1) {
                    addText(buffer, 0, 0);
                }
            } else if (column instanceof BytesVector text) {
                addText(text.data(), text.start(row), text.end(row));
            } else {
                addValue(column, row);
            }
            buffer[used++] = delimiter;
        }
        if (columns.length > 0) {
            reserve(lineEnd.length);
            buffer[used - 1] = lineEnd[0];
            if (lineEnd.length > 1) {
                buffer[used++] = lineEnd[1];
            }
        }
    }

    private void reserve(int bytes) {
        if (buffer.length - used < bytes) {
            buffer = Arrays.copyOf(buffer, 2 * used + bytes);
        }
    }

    private void addValue(Vector column, int row) {
        int end = Spelling.write(column, row, buffer, used);
        if (end >= 0) {
            used = end;
        } else {
            byte[] text = requireNonNull(column.text(row)).getBytes(UTF_8);
            addText(text, 0, text.length);
        }
    }

    /** Copies a word at a time, and looks at single bytes only if a word holds a quote or a control character. */
    private void addText(byte[] data, int start, int end) {
        reserve(2 * (end - start) + Long.BYTES + 1);
        if (quotesOthers || !hasUsualQuotes || start == end || end > data.length - Long.BYTES) {
            addByBytes(data, start, end);
            return;
        }
        long delimiters = 0;
        long awkward = 0;
        for (int at = start; at < end; at += Long.BYTES) {
            long word = Words.get(data, at);
            long own = Words.first(end - at);
            Words.put(buffer, used + at - start, word);
            delimiters |= Words.equalTo(word, delimiter) & own;
            awkward |= (Words.equalTo(word, '"') | Words.below(word, '\r' + 1)) & own;
        }
        if (awkward != 0) {
            addByBytes(data, start, end);
        } else if (delimiters != 0) {
            buffer[used++] = '"';
            System.arraycopy(data, start, buffer, used, end - start);
            used += end - start;
            buffer[used++] = '"';
        } else {
            used += end - start;
        }
    }

    private void addByBytes(byte[] data, int start, int end) {
        int written = used;
        boolean quoted = quoteAll || start == end;
        for (int at = start; at < end; at++) {
            quoted |= needsQuotes[data[at] & 0xFF];
            buffer[written++] = data[at];
        }
        if (quoted && quote != Dialect.NONE) {
            written = used;
            buffer[written++] = (byte) quote;
            for (int at = start; at < end; at++) {
                if (data[at] == quote) {
                    buffer[written++] = (byte) quote;
                }
                buffer[written++] = data[at];
            }
            buffer[written++] = (byte) quote;
        }
        used = written;
    }

    private void flush() {
        try {
            if (encoder == null) {
                output.write(buffer, 0, used);
            } else {
                encoded.write(new String(buffer, 0, used, UTF_8));
            }
            used = 0;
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

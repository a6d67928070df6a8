package io.pumphouse.files.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.convert.Spelling;
import io.pumphouse.api.format.WriteOptions;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.CellVector;
import io.pumphouse.api.rows.Vector;
import io.pumphouse.api.rows.Words;
import io.pumphouse.files.records.TextOutput;
import java.util.Arrays;

/** Lines of delimited text in UTF-8, on their way to a file. */
final class DelimitedLines {
    private final byte delimiter;
    private final boolean valuesNeedNoQuotes;
    private final boolean hasUsualQuotes;
    private final int quote;
    private final boolean quoteAll;
    private final byte[] lineEnd;
    private final boolean[] needsQuotes = new boolean[256];
    private byte[] buffer;
    private int used;
    private boolean quotesOthers;

    DelimitedLines(LocalFile file, WriteOptions options, Dialect dialect) {
        delimiter = (byte) dialect.delimiter();
        quote = dialect.quote();
        quoteAll = options.quoteAll();
        TextOutput.requireLineEnds(file, options);
        lineEnd = options.lineEnd().text().getBytes(UTF_8);
        buffer = TextOutput.mark(file, options);
        used = buffer.length;
        hasUsualQuotes = quote == '"' && !quoteAll;
        valuesNeedNoQuotes = hasUsualQuotes && !Character.isLetterOrDigit(delimiter) && "+-.:".indexOf(delimiter) < 0;
    }

    byte[] bytes() {
        return buffer;
    }

    int size() {
        return used;
    }

    void clear() {
        used = 0;
    }

    /** From now on, text is also quoted if it has one of these characters. */
    void quote(String others) {
        quotesOthers = !others.isEmpty();
        Arrays.fill(needsQuotes, false);
        for (byte character :
                ("\r\n" + (char) delimiter + (quote == Dialect.NONE ? "" : (char) quote + others)).getBytes(UTF_8)) {
            needsQuotes[character] = true;
        }
    }

    /** Numbers and dates are spelt straight into the buffer, unless the delimiter could be one of their characters. */
    boolean takesAsItIs(Vector values) {
        if (values instanceof CellVector cells) {
            return cells.isAllText();
        }
        return !(values instanceof BytesVector) && valuesNeedNoQuotes;
    }

    /** The column, or -1. */
    int firstNeedingQuotes(Vector[] columns, int row) {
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

    void add(Vector[] columns, int row) {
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
}

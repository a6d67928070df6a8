package io.pumphouse.files.text;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.rows.Origin;
import io.pumphouse.files.grid.Cells;
import io.pumphouse.files.grid.Grid;
import java.util.Arrays;

/** Splits delimited text into cells that point into the buffer it was read into. */
final class DelimitedGrid implements Grid {
    static final int MOST_FIELDS = 32_768;

    private static final int INCOMPLETE = -1;

    private final TextWindow text;
    private final Origin origin;
    private final ByteMarks marks;
    private final int delimiter;
    private final int quote;
    private final int escape;

    private byte[] data = {};
    private int limit;
    private int firstInvalid;
    private boolean needsMore;
    private long line;

    // What the quoted fields of the current record held.
    private int lineBreaks;
    private long unclosedOn;
    private boolean hasStrayQuote;
    // Column, start and end of each field with escapes. They are removed only once the record is known to be whole.
    private int[] escaped = new int[12];
    private int escapedUsed;

    static DelimitedGrid open(LocalFile file, ReadOptions.Layout layout, int bufferBytes) {
        TextWindow text = new TextWindow(file, bufferBytes);
        try {
            return new DelimitedGrid(text, new Origin(file.name(), null), Preamble.read(text, file, layout));
        } catch (RuntimeException e) {
            text.close();
            throw e;
        }
    }

    private DelimitedGrid(TextWindow text, Origin origin, Preamble preamble) {
        this.text = text;
        this.origin = origin;
        marks = new ByteMarks(preamble.dialect());
        delimiter = preamble.dialect().delimiter();
        quote = preamble.dialect().quote();
        escape = preamble.dialect().escape();
        line = preamble.nextLine();
        markWindow();
    }

    private void markWindow() {
        data = text.data();
        limit = text.limit();
        marks.mark(data);
        firstInvalid = marks.firstInvalid(data, text.position(), limit);
    }

    @Override
    public boolean fill(Cells cells) {
        if (needsMore) {
            if (limit - text.position() > Cells.MOST_ROW_BYTES + 1) {
                throw unclosedOn > 0 ? unclosedQuote(" within " + mostRowSize()) : tooLarge("is over " + mostRowSize());
            }
            text.advance();
            markWindow();
        }
        cells.setData(data);
        int at = text.position();
        int next = at;
        while (next != INCOMPLETE && at < limit && !cells.isFull()) {
            next = readRecord(at, cells);
            at = Math.max(at, next);
        }
        cells.abandonRow();
        text.moveTo(at);
        needsMore = next == INCOMPLETE || at == limit;
        return at < limit || !text.isLast();
    }

    /** Returns where the next record starts. */
    private int readRecord(int start, Cells cells) {
        lineBreaks = 0;
        escapedUsed = 0;
        unclosedOn = 0;
        hasStrayQuote = false;
        int end = start - 1;
        do {
            int from = marks.addPlainFields(data, end + 1, cells);
            int mark = marks.next(from);
            if (data[mark] == quote && isSpaces(from, mark)) {
                end = readQuoted(mark + 1, cells);
            } else {
                end = endOfField(mark);
                cells.addOrNull(from, end);
            }
        } while (data[end] == delimiter && cells.openWidth() <= MOST_FIELDS);
        return endRecord(start, end, cells);
    }

    private int endOfField(int from) {
        int at = marks.next(from);
        while (data[at] != delimiter && !Dialect.isLineEnd(data[at]) && at < limit) {
            at = marks.next(at + 1);
        }
        return at;
    }

    private int readQuoted(int from, Cells cells) {
        long openedOn = line + lineBreaks;
        boolean hasEscapes = false;
        int at = marks.next(from);
        for (; at < limit; at = marks.next(at + 1)) {
            if (isEscape(at)) {
                hasEscapes = true;
                at++;
            } else if (data[at] == quote) {
                break;
            } else if (endsLine(at)) {
                lineBreaks++;
            }
        }
        if (at == limit) {
            unclosedOn = openedOn;
            return limit;
        }
        int end = endOfField(at + 1);
        if (end > at + 1 && !isSpaces(at + 1, end)) {
            if (line + lineBreaks > openedOn && (end < limit || text.isLast())) {
                // Rejecting this as one row would hide every row that the quote swallowed.
                unclosedOn = openedOn;
                throw unclosedQuote(" before another opens on line " + (line + lineBreaks));
            }
            hasStrayQuote = true;
            cells.add(from - 1, end);
            return end;
        }
        if (hasEscapes) {
            noteEscapes(cells.openWidth(), from, at);
        }
        cells.add(from, at);
        return end;
    }

    private boolean isEscape(int at) {
        return data[at] == escape && (data[at + 1] == quote || data[at + 1] == escape);
    }

    private boolean endsLine(int at) {
        return data[at] == '\n' || (data[at] == '\r' && data[at + 1] != '\n');
    }

    private boolean isSpaces(int from, int to) {
        int at = from;
        while (at < to && data[at] == ' ') {
            at++;
        }
        return at == to;
    }

    private void noteEscapes(int column, int from, int to) {
        if (escapedUsed == escaped.length) {
            escaped = Arrays.copyOf(escaped, 2 * escapedUsed);
        }
        escaped[escapedUsed++] = column;
        escaped[escapedUsed++] = from;
        escaped[escapedUsed++] = to;
    }

    private int endRecord(int start, int end, Cells cells) {
        if (cells.openWidth() > MOST_FIELDS) {
            throw tooLarge("has over " + MOST_FIELDS + " fields");
        }
        // The last byte is not trusted to end a record: it may be a CR whose LF is still to come.
        if (end >= limit - 1 && !text.isLast()) {
            return INCOMPLETE;
        }
        if (firstInvalid < end) {
            throw badEncoding(start);
        }
        if (unclosedOn > 0) {
            throw unclosedQuote("");
        }
        if (hasStrayQuote) {
            cells.setFault(
                    line,
                    "a field goes on after its closing quote; double each quote inside a quoted field,"
                            + " or set 'escape' or 'quote'");
        }
        for (int i = 0; i < escapedUsed; i += 3) {
            cells.shorten(escaped[i], removeEscapes(escaped[i + 1], escaped[i + 2]));
        }
        cells.endRow(line);
        line += lineBreaks + 1;
        return end == limit ? limit : endsLine(end) ? end + 1 : end + 2;
    }

    /** Returns how many were removed. */
    private int removeEscapes(int from, int to) {
        int written = from;
        int at = from;
        while (at < to) {
            at += isEscape(at) ? 1 : 0;
            data[written++] = data[at++];
        }
        return to - written;
    }

    private PumphouseException badEncoding(int recordStart) {
        long badLine = line;
        for (int at = recordStart; at < firstInvalid; at++) {
            badLine += endsLine(at) ? 1 : 0;
        }
        return new PumphouseException(
                ErrorCode.BAD_ENCODING,
                origin.at(badLine, null),
                "line " + badLine + " is not valid " + text.encoding()
                        + "; set 'encoding' to the one that the file was saved in, such as windows-1252");
    }

    private PumphouseException unclosedQuote(String when) {
        return new PumphouseException(
                ErrorCode.UNREADABLE_FILE,
                origin.at(unclosedOn, null),
                "the quote that opens on line " + unclosedOn + " is not closed" + when
                        + "; close it, or set 'quote' to \"\" if quotes are plain text in this file");
    }

    private PumphouseException tooLarge(String how) {
        return new PumphouseException(
                ErrorCode.LIMIT_EXCEEDED,
                origin.at(line, null),
                "the row " + how + ", which is the limit; check the file's line ends");
    }

    private static String mostRowSize() {
        return (Cells.MOST_ROW_BYTES >> 20) + " MB";
    }

    @Override
    public Origin origin() {
        return origin;
    }

    @Override
    public boolean countsFields() {
        return true;
    }

    @Override
    public double progress() {
        return text.progress();
    }

    @Override
    public void close() {
        text.close();
    }
}

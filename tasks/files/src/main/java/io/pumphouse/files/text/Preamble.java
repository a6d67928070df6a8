package io.pumphouse.files.text;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.files.InputFiles;

/** What comes before a text file's rows: a sign that it has none, Excel's {@code sep=} line, and lines to drop. */
record Preamble(Dialect dialect, long nextLine) {
    private static final String CONTROLS_IN_TEXT = "\t\n\u000B\f\r\u001A\u001B";

    /** Leaves {@code text} at the first line to read. */
    static Preamble read(TextWindow text, LocalFile file, ReadOptions.Layout layout) {
        Dialect dialect = Dialect.declared(layout);
        int skipLines = requireNonNullElse(layout.skipLines(), 0);
        int firstLine = requireNonNullElse(layout.headerRow(), skipLines + 1);
        if (skipLines < 0 || (skipLines > 0 && firstLine <= skipLines)) {
            throw InputFiles.failure(
                    ErrorCode.BAD_SETTING,
                    file,
                    "'skipLines' cannot be " + skipLines + "; give 0 or more, and less than any 'headerRow'");
        }
        text.start(layout.encoding());
        String head = text.peek(Specimen.HEAD_BYTES);
        refuseBinary(head, dialect, file);

        int stated = statedDelimiter(head);
        if (stated != Dialect.NONE) {
            firstLine = Math.max(firstLine, 2);
        }
        long line = 1;
        while (line < firstLine && text.skipLine()) {
            line++;
        }
        if (line > 1 && !text.isLast()) {
            text.advance();
        }
        if (layout.delimiter() == null) {
            dialect = dialect.withDelimiter(
                    stated != Dialect.NONE ? stated : new DelimiterFinder(text, dialect).find(file));
        }
        return new Preamble(dialect, line);
    }

    private static int statedDelimiter(String head) {
        String prefix = head.startsWith("\"") ? "\"sep=" : "sep=";
        int at = prefix.length();
        boolean stated = head.regionMatches(true, 0, prefix, 0, at)
                && head.length() > at + 1
                && head.charAt(at) <= '~'
                && !Dialect.isLineEnd(head.charAt(at))
                && (Dialect.isLineEnd(head.charAt(at + 1)) || head.charAt(at + 1) == head.charAt(0));
        return stated ? head.charAt(at) : Dialect.NONE;
    }

    private static void refuseBinary(String head, Dialect dialect, LocalFile file) {
        int controls = 0;
        for (int i = 0; i < head.length(); i++) {
            char character = head.charAt(i);
            if (character < ' ' && character != dialect.delimiter() && CONTROLS_IN_TEXT.indexOf(character) < 0) {
                controls++;
            }
        }
        if (controls > Math.max(2, head.length() / 32)) {
            throw InputFiles.failure(
                    ErrorCode.UNREADABLE_FILE,
                    file,
                    "this seems to be binary data, not text or a workbook; send the rows as a plain .xlsx or CSV file"
                            + " or, if it is text with no byte order mark, set 'encoding', such as UTF-16LE");
        }
    }
}

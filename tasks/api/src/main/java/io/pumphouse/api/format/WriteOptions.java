package io.pumphouse.api.format;

import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Name;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings of {@code write} that formats act on. */
public record WriteOptions(
        @Doc("Whether the first row of a file holds the column names.") @Default("true")
        boolean header,

        @Doc("The character between fields: a comma, or a tab in a .tsv file.") @Nullable
        String delimiter,

        @Doc("The encoding of text, if not UTF-8, or of a dBase table, if not windows-1252.") @Nullable
        Charset encoding,

        @Doc("The file's format, if its extension is not to decide.") @Nullable
        Name format,

        @Doc("The character round a field that needs it; empty for none. Left out, it is a double quote.") @Nullable
        String quote,

        @Doc("Whether every value of a delimited file is quoted, and not only those that need it.") @Default("false")
        boolean quoteAll,

        @Doc("What ends a line of text. Only fixed-width text may have none.") @Default("lf")
        LineEnd lineEnd,

        @Doc("Whether a text file starts with a byte order mark, which Excel needs to see UTF-8.") @Default("false")
        boolean byteOrderMark,

        @Doc("The columns of fixed-width text.") List<FixedField> fields,

        @Doc("The elements round the rows of an XML document, and of each row. Left out, it is /rows/row.") @Nullable
        String records,

        @Doc("The table to add to an Access database, whose other tables stay.") @Nullable
        String table) {
    public static final WriteOptions STANDARD =
            new WriteOptions(true, null, null, null, null, false, LineEnd.LF, false, List.of(), null, null);

    public enum LineEnd {
        LF("\n"),
        CRLF("\r\n"),
        CR("\r"),
        NONE("");

        private final String text;

        LineEnd(String text) {
            this.text = text;
        }

        public String text() {
            return text;
        }
    }
}

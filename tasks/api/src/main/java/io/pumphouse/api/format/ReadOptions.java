package io.pumphouse.api.format;

import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to find the rows in a file. What is null is worked out from the file.
 *
 * @param expectedColumns not a setting: those that the package expects, which help to find the header under a title
 */
public record ReadOptions(Layout layout, Structure structure, Shaping shaping, List<ExpectedColumn> expectedColumns) {
    /** The settings of {@code read} that formats act on. */
    public record Layout(
            @Doc("Whether the first row holds the column names.") @Default("true")
            boolean header,

            @Doc("Names for the columns, in order, in place of the file's own.")
            List<String> names,

            @Doc("The row that holds the column names, as the file numbers it.") @Nullable
            Integer headerRow,

            @Doc("A workbook's sheet: its name, or a number for its position.") @Nullable
            String sheet,

            @Doc("The part of a sheet to read, header included, such as A4:M14.") @Nullable
            String range,

            @Doc("A text file's encoding, if it is not UTF-8 and has no byte order mark.") @Nullable
            Charset encoding,

            @Doc("The character between the fields of a text file.") @Nullable
            String delimiter,

            @Doc("The character round a field that holds delimiters; empty for none.") @Nullable
            String quote,

            @Doc("The character before a quote inside a field, if quotes are not doubled.") @Nullable
            String escape,

            @Doc("How many lines of a text file to drop before reading it.") @Nullable
            Integer skipLines,

            @Doc("A file's password. To keep it out of the package, use 'passwordFrom'.") @Nullable
            String password) {
        public static final Layout AUTOMATIC =
                new Layout(true, List.of(), null, null, null, null, null, null, null, null, null);

        public Layout withPassword(String secret) {
            return new Layout(
                    header, names, headerRow, sheet, range, encoding, delimiter, quote, escape, skipLines, secret);
        }

        /** These settings, less those that drop a text file's first lines. */
        public Layout fromTop() {
            return new Layout(header, names, null, sheet, range, encoding, delimiter, quote, escape, null, password);
        }
    }

    /** Options that leave all else to be worked out. */
    public static ReadOptions of(@Nullable String range, @Nullable String password) {
        Layout layout = new Layout(true, List.of(), null, null, range, null, null, null, null, null, password);
        return new ReadOptions(layout, Structure.AUTOMATIC, Shaping.NONE, List.of());
    }
}

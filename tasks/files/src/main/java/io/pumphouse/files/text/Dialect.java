package io.pumphouse.files.text;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.rows.RowErrors;
import org.jspecify.annotations.Nullable;

/**
 * The characters that give a text file its structure, each {@link #NONE} if there is no such thing.
 *
 * @param escape the same as {@code quote} where quotes are doubled
 */
record Dialect(int delimiter, int quote, int escape) {
    /** Equal to no byte. */
    static final int NONE = 0x100;

    /** The delimiters that are found without being told. */
    static final String USUAL_DELIMITERS = ",;\t|";

    static Dialect declared(ReadOptions.Layout layout) {
        int quote = quote(layout.quote());
        int escape = layout.escape() == null ? quote : character("escape", layout.escape());
        int delimiter = layout.delimiter() == null ? NONE : character("delimiter", layout.delimiter());
        if (quote == NONE && escape != NONE) {
            throw badSetting("'escape' works inside quotes, but 'quote' is empty; leave one out");
        }
        return new Dialect(NONE, quote, escape).withDelimiter(delimiter);
    }

    static int quote(@Nullable String setting) {
        return setting == null ? '"' : setting.isEmpty() ? NONE : character("quote", setting);
    }

    Dialect withDelimiter(int character) {
        if (character != NONE && (character == quote || character == escape)) {
            throw badSetting("'delimiter' is also the quote or escape character; choose another");
        }
        return new Dialect(character, quote, escape);
    }

    static int character(String setting, String text) {
        if (text.equals("\\t") || text.equalsIgnoreCase("tab")) {
            return '\t';
        }
        if (text.length() != 1 || text.charAt(0) == 0 || text.charAt(0) > '~' || isLineEnd(text.charAt(0))) {
            throw badSetting("'" + setting + "' cannot be " + RowErrors.quote(text)
                    + "; give one ASCII character other than a line end, or the word tab");
        }
        return text.charAt(0);
    }

    static boolean isLineEnd(int character) {
        return character == '\n' || character == '\r';
    }

    private static PumphouseException badSetting(String problem) {
        return new PumphouseException(ErrorCode.BAD_SETTING, null, problem);
    }
}

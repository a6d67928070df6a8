package io.pumphouse.api.format;

import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** The settings of {@code write} that formats act on. */
public record WriteOptions(
        @Doc("Whether the first row of a file holds the column names.") @Default("true")
        boolean header,

        @Doc("The character between fields: a comma, or a tab in a .tsv file.") @Nullable
        String delimiter,

        @Doc("A text file's encoding, if not UTF-8.") @Nullable
        Charset encoding) {
    public static final WriteOptions STANDARD = new WriteOptions(true, null, null);
}

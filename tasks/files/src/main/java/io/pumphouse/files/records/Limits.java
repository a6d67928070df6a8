package io.pumphouse.files.records;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.files.InputFiles;
import org.jspecify.annotations.Nullable;

/** How much a file may ask of a reader. */
public final class Limits {
    public static final int MOST_COLUMNS = 16_384;
    /** The most bytes in a memo or binary value, and the most characters in a document's record or a line. */
    public static final int MOST_VALUE_BYTES = 64 << 20;

    private Limits() {}

    public static PumphouseException tooLarge(@Nullable Location location, String what) {
        return new PumphouseException(
                ErrorCode.LIMIT_EXCEEDED,
                location,
                what + " is over " + (MOST_VALUE_BYTES >> 20) + " MB, which is the limit; check the file, or split it");
    }

    public static void checkColumns(LocalFile file, int count) {
        if (count > MOST_COLUMNS) {
            throw InputFiles.failure(
                    ErrorCode.LIMIT_EXCEEDED,
                    file,
                    "there are over " + MOST_COLUMNS + " columns, which is the limit; send fewer");
        }
    }
}

package io.pumphouse.expression;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.BytesVector;
import io.pumphouse.api.rows.RowErrors;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Text for a regular expression, which stops a match that backtracks without end. It can be pointed at row after row. */
public final class MeteredText implements CharSequence {
    private static final long FREE_READS = 1_000_000;
    private static final long READS_PER_CHARACTER = 100;

    private @Nullable String decoded;
    private byte[] ascii = {};
    private int start;
    private int length;
    private long readsLeft;

    public MeteredText of(String text) {
        decoded = text;
        return withLength(text.length());
    }

    /** Makes no object if the value is ASCII. */
    public MeteredText of(BytesVector values, int row) {
        ascii = values.data();
        start = values.start(row);
        for (int at = start; at < values.end(row); at++) {
            if (ascii[at] < 0) {
                return of(values.string(row));
            }
        }
        decoded = null;
        return withLength(values.length(row));
    }

    private MeteredText withLength(int characters) {
        length = characters;
        readsLeft = FREE_READS + READS_PER_CHARACTER * characters;
        return this;
    }

    /** Also fits a stack overflow, since the JDK recurses once for each repetition of a group. */
    public PumphouseException tooCostly() {
        return Row.reject(
                ErrorCode.LIMIT_EXCEEDED,
                "the pattern takes too many steps on " + RowErrors.quote(toString())
                        + "; simplify its repeated groups");
    }

    @Override
    public char charAt(int index) {
        if (--readsLeft < 0) {
            throw tooCostly();
        }
        return decoded == null ? (char) ascii[start + index] : decoded.charAt(index);
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public CharSequence subSequence(int from, int to) {
        return toString().substring(from, to);
    }

    @Override
    public String toString() {
        return decoded == null ? new String(ascii, start, length, StandardCharsets.US_ASCII) : decoded;
    }
}

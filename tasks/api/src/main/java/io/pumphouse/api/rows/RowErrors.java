package io.pumphouse.api.rows;

import io.pumphouse.api.ErrorCode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The problems found in one batch. Code that meets a bad value notes it here, leaves null in its place and carries on;
 * the node that owns the batch then rejects those rows.
 */
public final class RowErrors {
    private static final int LONGEST_QUOTED = 80;

    /** {@code problem} quotes the value, says what is wrong with it and, after a semicolon, how to mend it. */
    public record RowError(
            int row, ErrorCode code, @Nullable String column, String problem) {}

    private final List<RowError> errors = new ArrayList<>();
    private final BitSet rows = new BitSet();

    /** A value as messages show it: in quotes, on one line, and cut short if it is long. */
    public static String quote(@Nullable String value) {
        if (value == null) {
            return "an empty value";
        }
        StringBuilder quoted = new StringBuilder("'");
        value.codePoints().limit(LONGEST_QUOTED).forEach(character -> {
            if (Character.isISOControl(character)) {
                quoted.append(String.format("\\x%02X", character));
            } else {
                quoted.appendCodePoint(character);
            }
        });
        return quoted.append(value.codePointCount(0, value.length()) > LONGEST_QUOTED ? "...'" : "'")
                .toString();
    }

    public void add(int row, ErrorCode code, @Nullable String column, String problem) {
        errors.add(new RowError(row, code, column, problem));
        rows.set(row);
    }

    public boolean isEmpty() {
        return errors.isEmpty();
    }

    public boolean has(int row) {
        return rows.get(row);
    }

    /** In row order; a row may have several. */
    public List<RowError> list() {
        return errors.stream().sorted(Comparator.comparingInt(RowError::row)).toList();
    }

    /** The rows of a batch of this size that have no problem. */
    public int[] goodRows(int size) {
        return IntStream.range(0, size).filter(row -> !has(row)).toArray();
    }
}

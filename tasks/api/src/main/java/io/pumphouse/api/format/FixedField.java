package io.pumphouse.api.format;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;

/** A column's place in a line of fixed-width text. */
public record FixedField(
        @Doc("The column's name.") String name,

        @Doc("The position of its first character, counting from 1.")
        int start,

        @Doc("How many characters it takes.") int width,

        @Doc("The side that a written value is pushed to.") @Default("left")
        Align align) {
    public static final int LONGEST_LINE = 1_000_000;

    public enum Align {
        LEFT,
        RIGHT
    }

    public FixedField {
        if (start < 1 || width < 1 || (long) start + width - 1 > LONGEST_LINE) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    null,
                    "the field '" + name + "' cannot have start " + start + " and width " + width
                            + "; give each as 1 or more, ending within " + LONGEST_LINE + " characters");
        }
    }

    /** The position of its last character. */
    public int end() {
        return start + width - 1;
    }
}

package io.pumphouse.files.records;

import io.pumphouse.api.rows.RowErrors;

/** A stored value that is not of its column's type. Its row is rejected, and reading goes on. */
public final class BadValue extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String stored;

    /** {@code expected} reads as in "is not a date". */
    public BadValue(String stored, String expected) {
        super(
                RowErrors.quote(stored) + " is not " + expected + "; mend it in the program that made the file",
                null,
                false,
                false);
        this.stored = stored;
    }

    String stored() {
        return stored;
    }
}

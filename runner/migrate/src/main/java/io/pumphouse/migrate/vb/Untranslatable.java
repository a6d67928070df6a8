package io.pumphouse.migrate.vb;

/** Something that a person must convert. The message says why, and what to do. */
public final class Untranslatable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Untranslatable(String reason) {
        super(reason, null, false, false);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}

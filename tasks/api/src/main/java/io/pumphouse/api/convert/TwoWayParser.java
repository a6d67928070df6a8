package io.pumphouse.api.convert;

import org.jspecify.annotations.Nullable;

/** Reads values of which some have two readings, and others prove which one their column uses. */
interface TwoWayParser {
    /** False if the text is no such value in either reading. The other methods describe the last value read. */
    boolean read(Text text);

    /** The only reading that the value allows, if it rules the other out. */
    @Nullable
    Reading proves();

    /** Whether its meaning depends on the rest of the column. */
    boolean isOpen();

    /** Reads an open value this way; false if it then means nothing. */
    boolean resolve(Reading reading);
}

package io.pumphouse.routes.drop;

import io.pumphouse.api.connection.FileStore;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * What was last posted for a path whose file stays where it is.
 *
 * @param since when this size and time were first seen
 * @param checked when the content was last read or, if the file is missing, when it was first missed
 */
record Version(
        String loadKey, String hash, long size, Instant modified, Instant since, Instant checked, boolean isMissing) {
    /** Servers show times in whole minutes, so for this long the same size and time prove nothing. */
    private static final Duration UNSETTLED = Duration.ofMinutes(2);

    static Optional<Version> parse(String note) {
        String[] parts = note.split(" ", -1);
        if (parts.length != Version.class.getRecordComponents().length) {
            return Optional.empty();
        }
        return Optional.of(new Version(
                parts[0],
                parts[1],
                Long.parseLong(parts[2]),
                Instant.parse(parts[3]),
                Instant.parse(parts[4]),
                Instant.parse(parts[5]),
                Boolean.parseBoolean(parts[6])));
    }

    String note() {
        return loadKey + " " + hash + " " + size + " " + modified + " " + since + " " + checked + " " + isMissing;
    }

    boolean looksLike(FileStore.Entry file) {
        return !isMissing && file.size() == size && file.modified().equals(modified);
    }

    /** Whether the file need not be read now. */
    boolean vouchesFor(FileStore.Entry file, Instant now) {
        Duration age = Duration.between(since, checked);
        return looksLike(file) && (age.compareTo(UNSETTLED) >= 0 || now.isBefore(checked.plus(age.dividedBy(2))));
    }

    Version missed(Instant now) {
        return new Version(loadKey, hash, size, modified, since, now, true);
    }
}
